// The request that Python sent, and a way to load packages from the folder that it names.
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";

// Node's own report quotes the offending line, which in a minified file runs to a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

/** @type {any} */
export const request = await json(process.stdin);
export const load = createRequire(join(request.modules, "..", "package.json"));

/** @param {unknown} value */
export function reply(value) {
  process.stdout.write(JSON.stringify(value));
}
