import { defineConfig } from "vitest/config";
import { offline } from "./build/offline.ts";

/** What only labelling needs lies apart, so that a gallery can leave it out. */
const output = {
  assetFileNames: ({ names }: { names: string[] }) =>
    `${/^ort-|^(classic|deep)\.json$/.test(names[0] ?? "") ? "analysis" : "assets"}/[name]-[hash][extname]`,
};

export default defineConfig({
  plugins: [offline()],
  // Relative addresses let the site live under any path.
  base: "./",
  build: {
    target: "es2023",
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licences.md" },
    reportCompressedSize: false,
    rolldownOptions: { output },
  },
  worker: { format: "es", rolldownOptions: { output } },
  test: {
    include: ["{test,bench}/**/*.test.ts"],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
