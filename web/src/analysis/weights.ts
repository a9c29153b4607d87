import classic from "../../../sdk/annotate/weights/classic.json?url";
import deep from "../../../sdk/annotate/weights/deep.json?url";
import type { Recogniser } from "../engine/protocol.ts";

declare function descryWeights(recogniser: Recogniser, file: Uint8Array): void;

const given = new Set<Recogniser>();

/** Gives this worker's engine the weights that it was built without. */
export async function loadWeights(recogniser: Recogniser): Promise<void> {
  if (given.has(recogniser)) return;
  const response = await fetch({ classic, deep }[recogniser]);
  if (!response.ok) throw new Error(`the recogniser's weights could not be loaded (HTTP ${response.status})`);
  descryWeights(recogniser, new Uint8Array(await response.arrayBuffer()));
  given.add(recogniser);
}
