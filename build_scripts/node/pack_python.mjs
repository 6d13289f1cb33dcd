// Runs runtime/trim.py inside Pyodide, whose bytecode only Pyodide's own Python can write.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, reply, request } from "./request.mjs";

const { loadPyodide } = load("pyodide");
const indexURL = join(request.modules, "pyodide");
const pyodide = await loadPyodide({ indexURL, stdLibURL: request.stdlib, stdout: console.error });
pyodide.FS.writeFile("/tmp/sources.zip", readFileSync(request.sources));
pyodide.runPython(readFileSync(request.trim, "utf8"));
writeFileSync(request.out, pyodide.FS.readFile("/tmp/trimmed.zip"));
reply(null);
