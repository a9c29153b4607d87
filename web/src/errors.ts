/** The words of anything thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** A request that was turned down for a stated cause, and that left its worker sound. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** An error that crossed from a worker keeps its name, but not its class. */
export function isRefusal(thrown: unknown): boolean {
  return thrown instanceof Error && thrown.name === "Refusal";
}

export function isStorageFull(thrown: unknown): boolean {
  return thrown instanceof Error && thrown.name === "StorageFull";
}
