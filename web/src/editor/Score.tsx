import { percent } from "../views/text.ts";

export function Score({ value }: { value: number }) {
  return (
    <>
      <span class="meter" style={{ "--score": percent(value) }} />
      <span class="score">{percent(value)}</span>
    </>
  );
}
