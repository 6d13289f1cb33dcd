// A slider that moves through the stops which its field declares.

export class Slider {
  private readonly stops: number[];

  constructor(
    private readonly range: HTMLInputElement,
    box: HTMLInputElement,
    write: (value: string) => void,
  ) {
    this.stops = (range.dataset.stops ?? "").split(" ").map(Number);
    range.addEventListener("input", () => write(String(this.stops[range.valueAsNumber])));

    // A touch that turns out to be a scroll is cancelled, and must leave the value as it was.
    let before = { position: range.value, text: box.value };
    range.addEventListener("pointerdown", () => {
      before = { position: range.value, text: box.value };
    });
    range.addEventListener("pointercancel", () => {
      if (box.value === before.text) return;
      range.value = before.position;
      box.value = before.text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  /** Moves to the stop nearest to a number as a link holds it. */
  show(value: string): void {
    const distances = this.stops.map((stop) => Math.abs(stop - Number(value)));
    if (value && !Number.isNaN(Number(value))) this.range.valueAsNumber = distances.indexOf(Math.min(...distances));
  }

  set disabled(disabled: boolean) {
    this.range.disabled = disabled;
  }
}
