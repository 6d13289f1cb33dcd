// A chart's data as an SVG.
import { areaY, dot, line, type Markish, plot, pointerX, rectY, ruleX, ruleY, tip } from "@observablehq/plot";
import type { Axis, Chart, Mark } from "./data";
import { tickText } from "./format";
import { readOuts } from "./read-out";

const CHARACTER_WIDTH = 7;

function drawn(mark: Mark): Markish {
  const colour = `var(--lr-${mark.colour})`;
  switch (mark.mark) {
    case "line": {
      const style = { strokeWidth: mark.label ? 2.25 : 1, strokeOpacity: mark.label ? 1 : 0.55 };
      return line(mark.x, {
        x: mark.x,
        y: mark.y,
        stroke: colour,
        strokeDasharray: mark.dashed ? "6 5" : "",
        ...style,
      });
    }
    case "band":
      return areaY(mark.x, { x: mark.x, y1: mark.low, y2: mark.high, fill: colour, fillOpacity: 0.18 });
    case "bars":
      return rectY(mark.y, { x1: mark.left, x2: mark.right, y: mark.y, fill: colour, insetLeft: 0.5 });
    case "point":
      return dot(mark.x, { x: mark.x, y: mark.y, r: 5, fill: colour, stroke: "var(--lr-paper)" });
    case "rule": {
      const style = { stroke: colour, strokeWidth: mark.label ? 1.5 : 1, strokeDasharray: mark.label ? "2 4" : "" };
      return mark.x ? ruleX(mark.x, style) : ruleY(mark.y, style);
    }
  }
}

function extent(chart: Chart, direction: "x" | "y"): [number, number] {
  const keys = direction === "x" ? ["x", "left", "right"] : ["y", "low", "high"];
  const values = chart.marks.flatMap((mark) => keys.flatMap((key): number[] => Reflect.get(mark, key) ?? []));
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
}

/** Round values for an axis of powers: 1, 2, 5 where they fit, and otherwise powers of ten. */
function roundPowers([low, high]: [number, number], room: number): number[] | undefined {
  const stride = Math.ceil((high - low) / room) || 1;
  const factors = (high - low) * 3 <= room + 1 ? [1, 2, 5] : [1];
  const powers: number[] = [];
  for (let power = Math.floor(low / stride) * stride; power <= high; power += stride) {
    powers.push(...factors.map((factor) => power + Math.log10(factor)));
  }
  const inside = powers.filter((power) => power >= low - 1e-9 && power <= high + 1e-9);
  return inside.length >= 2 ? inside : undefined;
}

function scale(axis: Axis, [low, high]: [number, number], room: number) {
  let ticks: number[] | undefined;
  if (axis.kind === "log10") ticks = roundPowers([low, high], room);
  if (axis.logarithmic) ticks = roundPowers([Math.log10(low), Math.log10(high)], room)?.map((power) => 10 ** power);
  return {
    type: axis.logarithmic ? ("log" as const) : ("linear" as const),
    label: axis.label,
    labelArrow: false,
    zero: axis.from_zero,
    ticks: ticks ?? room,
    tickSize: 0,
    tickPadding: 6,
    tickFormat: (value: number) => tickText(axis, value),
  };
}

export function draw(chart: Chart, width: number, height: number): Element {
  const heights = extent(chart, "y");
  const longestTick = Math.max(4, ...heights.map((value) => tickText(chart.y, Number(value.toPrecision(2))).length));
  const points = readOuts(chart);
  return plot({
    width,
    height,
    marginTop: 28,
    marginRight: 22,
    marginBottom: 40,
    marginLeft: 16 + CHARACTER_WIDTH * longestTick,
    style: { fontSize: "12px", fontFamily: "inherit", overflow: "visible" },
    x: { ...scale(chart.x, extent(chart, "x"), Math.max(3, Math.floor(width / 100))), labelAnchor: "center" },
    y: { ...scale(chart.y, heights, 5), grid: true },
    marks: [
      ...chart.marks.map(drawn),
      ruleX(points, pointerX({ x: "x", strokeOpacity: 0.4 })),
      tip(points, pointerX({ x: "x", y: "y", title: "text", fill: "var(--lr-paper)", lineWidth: 22 })),
    ],
  });
}
