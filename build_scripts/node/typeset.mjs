// Typesets formulas with KaTeX, and refuses any that KaTeX would only warn about.
import { load, reply, request } from "./request.mjs";

const katex = load("katex");
const strict = (/** @type {string} */ code) => (code === "unknownSymbol" ? "ignore" : "error");

reply(
  request.formulas.map((/** @type {{tex: string, display: boolean}} */ { tex, display }) => {
    try {
      return { html: katex.renderToString(tex, { displayMode: display, strict }) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }),
);
