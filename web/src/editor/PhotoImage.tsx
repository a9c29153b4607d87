import type { View } from "../engine/protocol.ts";
import { useAnswer, useBlobAddress } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";

/** The thumbnail at once, and over it the large picture where there is one that the browser can show. */
export function PhotoImage({ view, preview }: { view: View; preview: Blob | undefined }) {
  const { library } = useWorkspace();
  const thumbnail = useBlobAddress(useAnswer(() => library.thumbnail(view.id), [view.id]).value);
  const large = useBlobAddress(preview);
  return (
    <>
      {thumbnail && <img src={thumbnail} alt={view.description} draggable={false} />}
      {large && <img src={large} alt="" draggable={false} />}
    </>
  );
}
