import type { Opaque, Questions } from "../engine/protocol.ts";

/** gallery.json, as host/gallery writes it. */
export interface Front {
  edition: string;
  indexBytes: number;
  revision: number;
  originals: boolean;
  vocabulary: Opaque;
  plugins: Opaque[];
  /** The engine's replies to some empty requests. */
  answers: { [Method in "browse" | "concepts" | "suggest"]: ReturnType<Questions[Method]> };
}

/** Fetches a file of a gallery, which may not have it. */
export async function fetchPublished(address: string, init?: RequestInit): Promise<Response | undefined> {
  const response = await fetch(address, init).catch(() => {
    throw new Error("the gallery cannot be reached: check the connection, and try again");
  });
  if (response.ok) return response;
  // Some hosts answer 403 for a file that is not there.
  if (response.status === 404 || response.status === 403) return undefined;
  throw new Error(`the gallery's host answered HTTP ${response.status}`);
}
