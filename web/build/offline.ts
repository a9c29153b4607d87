import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Writes the service worker, with the names of the files that it keeps. */
export function offline(): Plugin {
  return {
    name: "descry-offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = Object.keys(bundle).filter((name) => name.includes("/"));
      // Most visitors never need these, so each is kept when it is first used.
      const isLarge = (name: string) => name.endsWith(".wasm") && !/\/(engine|tools)-/.test(name);
      const script = readFileSync(new URL("../src/offline.worker.js", import.meta.url), "utf8");
      const constants = {
        RELEASE: createHash("sha256")
          .update(files.sort().join() + script)
          .digest("hex")
          .slice(0, 12),
        CORE: files.filter((name) => !isLarge(name)),
        LARGE: files.filter(isLarge),
      };
      const head = Object.entries(constants).map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`);
      this.emitFile({ type: "asset", fileName: "offline.js", source: head.join("") + script });
    },
  };
}
