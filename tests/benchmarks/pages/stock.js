// The Stock baseline: unmodified Pyodide and the whole NumPy wheel, downloaded side by side.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("ready");
