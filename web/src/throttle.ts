/** Returns a function that runs an action soon after it is called, and at most once in each interval. */
export function throttled(action: () => void, milliseconds: number): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      action();
    }, milliseconds);
  };
}
