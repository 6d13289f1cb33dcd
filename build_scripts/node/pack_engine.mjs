// Joins Pyodide's two modules into one script that declares `engine`. A worker on disk could import them only from
// data: URLs, and a megabyte is slow to encode into one and to parse out again.
import { readFile } from "node:fs/promises";
import { load, reply, request } from "./request.mjs";

const contents = `
  export { loadPyodide } from "pyodide/pyodide.mjs";
  export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";`;

// Pyodide once kept its wasm-gc trampoline off on iOS, where WebKit's bug 293113 breaks it. worker/boot.ts does so now.
const TRAMPOLINE = "function getPyEMTrampolinePtr(){";

/**
 * Emscripten gives each of 8,000 C functions a name in JavaScript too, which is a third of the script. Only those that
 * are mentioned again stay. A native library is linked to the WebAssembly's own exports, and needs none of them.
 * @param {string} source
 * @param {string} api The script that uses it.
 */
function withoutIdleNames(source, api) {
  const binding = /(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;/g;
  const declaration = /var ([\w,]+);(?=function assignWasmExports)/;
  const mentioned = new Set(`${source.replace(declaration, "").replace(binding, "")} ${api}`.match(/\w+/g));
  const bound = new Set(Array.from(source.matchAll(binding), ([, name]) => name));
  const isKept = (/** @type {string} */ name) => mentioned.has(name) || !bound.has(name);
  return source
    .replace(declaration, (_, names) => `var ${names.split(",").filter(isKept)};`)
    .replace(binding, (whole, name) => (isKept(name) ? whole : ""));
}

/** @param {{ path: string }} file */
async function edited({ path }) {
  const source = withoutIdleNames(await readFile(path, "utf8"), await readFile(path.replace(".asm.", "."), "utf8"));
  if (!source.includes(TRAMPOLINE)) throw new Error("Pyodide's trampoline has moved, and iOS needs its guard");
  return { contents: source.replace(TRAMPOLINE, `${TRAMPOLINE}if(globalThis.avoidsWasmGc)return 0;`) };
}
/** @type {import("esbuild").Plugin} */
const edit = { name: "edit", setup: (build) => build.onLoad({ filter: /pyodide\.asm\.mjs$/ }, edited) };

const { outputFiles } = await load("esbuild").build({
  stdin: { contents, resolveDir: request.modules },
  bundle: true,
  minifyWhitespace: true,
  format: "iife",
  globalName: "engine",
  banner: { js: '"use strict";' },
  plugins: [edit],
  define: { "import.meta.url": '"memory://runtime/"' },
  external: ["node:*", "ws"],
  logLevel: "error",
  write: false,
});
reply(outputFiles[0].text);
