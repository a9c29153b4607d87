import { useEffect, useRef, useState } from "preact/hooks";
import { useBlobAddress } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";

/** A picture that is scrolled past in less time than this is never fetched. */
const settlingMilliseconds = 40;

export function Thumbnail({ id, alt }: { id: string; alt: string }) {
  const { library } = useWorkspace();
  const [blob, setBlob] = useState<Blob>();
  useEffect(() => {
    // Without its thumbnail, a tile still shows its colours and names.
    const timer = setTimeout(() => library.thumbnail(id).then(setBlob, console.warn), settlingMilliseconds);
    return () => clearTimeout(timer);
  }, [id]);
  const address = useBlobAddress(blob);
  return address ? <img src={address} alt={alt} decoding="async" draggable={false} /> : null;
}

const glimpseWidth = 320;

/** Files are decoded one at a time, so that memory holds the pixels of one at most. */
let turn = Promise.resolve();

/** A small picture of a file that has no thumbnail yet. */
export function Glimpse({ file }: { file: File }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    turn = turn.then(async () => {
      if (!canvas.current || !file.type.startsWith("image/")) return;
      const options = { resizeWidth: glimpseWidth, resizeQuality: "medium" } as const;
      // Labelling will say what is wrong with a file that cannot be decoded.
      const bitmap = await createImageBitmap(file, options).catch(() => undefined);
      if (bitmap && canvas.current) {
        Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
        canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
      }
      bitmap?.close();
    });
  }, [file]);
  return <canvas ref={canvas} />;
}
