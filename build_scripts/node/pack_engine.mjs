// Joins Pyodide's two modules into the body of a function. A worker on disk could import them only from data: URLs,
// and a megabyte is slow to encode into one and to parse out again.
import { load, reply, request } from "./request.mjs";

const contents = `
  export { loadPyodide } from "pyodide/pyodide.mjs";
  export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";`;
const { outputFiles } = await load("esbuild").build({
  stdin: { contents, resolveDir: request.modules },
  bundle: true,
  minifyWhitespace: true,
  format: "iife",
  globalName: "engine",
  banner: { js: '"use strict";' },
  footer: { js: "return engine;" },
  define: { "import.meta.url": '"memory://runtime/"' },
  external: ["node:*", "ws"],
  logLevel: "error",
  write: false,
});
reply(outputFiles[0].text);
