import { sentence } from "./text.ts";

/** The cause of a failure, if there is one. */
export function Alert({ cause }: { cause: string | undefined }) {
  return cause ? (
    <p class="panel bad" role="alert">
      {sentence(cause)}
    </p>
  ) : null;
}
