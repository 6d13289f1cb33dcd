// Numbers on a chart, in the page's language.
import { LANG } from "../dom";
import type { Axis } from "./data";

// Not `Intl.NumberFormat` made ahead, whose first use loads a locale just when Python is waiting to start.
const precise = (value: number) => value.toLocaleString(LANG, { maximumSignificantDigits: 4 });
const whole = (value: number) => value.toLocaleString(LANG, { maximumFractionDigits: 0 });
const rough = (value: number) => value.toLocaleString(LANG, { maximumSignificantDigits: 3 });

function superscript(power: number): string {
  return [...String(power)].map((character) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(character)] ?? "⁻").join("");
}

function multiple(log10: number): string {
  if (Math.abs(log10) < 4) return `×${rough(10 ** log10)}`;
  const power = Math.floor(log10);
  return `×${power === log10 ? "" : `${rough(10 ** (log10 - power))}·`}10${superscript(power)}`;
}

export function readOutText({ kind }: Axis, value: number): string {
  if (kind === "log10") return multiple(value);
  if (kind === "chance" && value > 0 && value < 1e-6) return `< ${precise(0.0001)}%`;
  if (kind === "chance" && value > 0.9999 && value < 1) return `> ${precise(99.99)}%`;
  const plain = (Math.abs(value) >= 1000 ? whole : precise)(value);
  return (kind === "number" ? plain : `${precise(value * 100)}%`).replace("-", "−");
}
