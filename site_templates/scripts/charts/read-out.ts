// What a chart says under the pointer or the finger.
import type { Chart } from "./data";
import { readOutText } from "./format";

export interface ReadOut {
  x: number;
  y: number;
  text: string;
}

export function readOuts(chart: Chart): ReadOut[] {
  const byPosition = new Map<number, ReadOut>();
  const across = (value = 0) => readOutText(chart.x, value);
  const up = (value = 0) => readOutText(chart.y, value);
  const add = (x: number, y: number, line: string, heading = across(x)) => {
    const text = byPosition.get(x)?.text ?? `${chart.x.label}: ${heading}`;
    byPosition.set(x, { x, y, text: `${text}\n${line}` });
  };
  for (const mark of chart.marks) {
    if (!mark.label) continue;
    if (mark.mark === "line") {
      for (const [i, x] of mark.x.entries()) add(x, mark.y[i] ?? 0, `${mark.label}: ${up(mark.y[i])}`);
    } else if (mark.mark === "band") {
      for (const [i, x] of mark.x.entries()) {
        add(x, mark.high[i] ?? 0, `${mark.label}: ${up(mark.low[i])} … ${up(mark.high[i])}`);
      }
    } else if (mark.mark === "bars") {
      for (const [i, y] of mark.y.entries()) {
        const [left = 0, right = 0] = [mark.left[i], mark.right[i]];
        add((left + right) / 2, y, `${mark.label}: ${up(y)}`, `${across(left)} … ${across(right)}`);
      }
    }
  }
  return [...byPosition.values()];
}
