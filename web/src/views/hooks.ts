import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";

export interface Answer<Value> {
  value?: Value;
  error?: string;
}

/**
 * Asks again whenever an input changes, and keeps the last answer meanwhile. One question is out at
 * a time and only the newest waits behind it, so fast typing or indexing builds no backlog.
 */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    turn.current = turn.current.then(async () => {
      if (!wanted) return;
      setAnswer(
        await ask().then(
          (value) => ({ value }),
          (thrown) => ({ error: messageOf(thrown) }),
        ),
      );
    });
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}

/** An address for a blob, which lasts while the blob is shown. */
export function useBlobAddress(blob: Blob | undefined): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = blob && URL.createObjectURL(blob);
    setAddress(made);
    return () => made && URL.revokeObjectURL(made);
  }, [blob]);
  return address;
}

/** Runs the user's actions one at a time, and keeps the cause of the last failure. run says whether it was done. */
export function useAction(): { run(action: () => Promise<unknown>): Promise<boolean>; error: string } {
  const [error, setError] = useState("");
  const busy = useRef(false);
  async function run(action: () => Promise<unknown>) {
    if (busy.current) return false;
    busy.current = true;
    try {
      await action();
      setError("");
      return true;
    } catch (thrown) {
      setError(messageOf(thrown));
      return false;
    } finally {
      busy.current = false;
    }
  }
  return { run, error };
}
