// A chart as pycore/report/charts.py writes it.

export interface Axis {
  label: string;
  kind: "number" | "percent" | "chance" | "log10";
  from_zero: boolean;
  logarithmic: boolean;
}

export type Mark = { label?: string; colour: string } & (
  | { mark: "line"; x: number[]; y: number[]; dashed: boolean }
  | { mark: "band"; x: number[]; low: number[]; high: number[] }
  | { mark: "bars"; left: number[]; right: number[]; y: number[] }
  | { mark: "point"; x: number[]; y: number[] }
  | { mark: "rule"; x?: number[]; y?: number[] }
);

export interface Chart {
  x: Axis;
  y: Axis;
  marks: Mark[];
}
