/** Passes a stream on, and reports how many of its bytes have gone by. */
export function counting<Chunk extends Uint8Array>(stream: ReadableStream<Chunk>, onProgress: (bytes: number) => void) {
  let passed = 0;
  return stream.pipeThrough(
    new TransformStream<Chunk, Chunk>({
      transform(chunk, next) {
        passed += chunk.length;
        onProgress(passed);
        next.enqueue(chunk);
      },
    }),
  );
}
