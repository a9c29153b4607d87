import type { FunctionComponent } from "preact";
import { Alert } from "./Alert.tsx";
import { useAnswer } from "./hooks.ts";

/** A view whose code is fetched when it is first shown. */
export function lazily<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return function Lazy(props) {
    const { error } = useAnswer(async () => {
      Loaded ??= await load();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return <Alert cause={error && `this view could not be loaded: reload the page (${error})`} />;
  };
}
