// Go's glue, which scripts/build copies from the toolchain. It defines the global Go.
declare module "*/wasm_exec.js";
