// Keeps the line being read where it is while text above it changes its length.
// Safari has no scroll anchoring of its own, and other browsers hold the top of the screen rather than the reader's line.
import { all } from "../dom";

function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}

function isOnScreen(element: Element | null | undefined): element is Element {
  return Boolean(element?.isConnected && topOf(element) >= 0 && topOf(element) < window.innerHeight);
}

export class ScrollAnchoring {
  private touched?: Element;
  /** Where that is held, or nothing while it is off the screen. */
  private top?: number;
  /** Where the page was last put from here. That scroll's event comes a frame later, when more may have moved. */
  private ownScroll?: number;

  /** Calculators and the notes on passages change their heights a moment after the premise that caused it. */
  constructor(signal: AbortSignal) {
    const sizes = new ResizeObserver(() => this.hold());
    for (const block of all(document, "article, .lr-widget")) sizes.observe(block);
    window.addEventListener("scroll", () => window.scrollY === this.ownScroll || this.pin(this.touched), { signal });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.pin(undefined);
    });
  }

  /** Holds what the reader has just touched, whenever it is on the screen. */
  pin(element: Element | undefined): void {
    this.touched = element;
    this.ownScroll = undefined;
    this.top = isOnScreen(element) ? topOf(element) : undefined;
    // The browser's own anchoring scrolls too, and its event cannot be told from the reader's.
    document.documentElement.style.overflowAnchor = this.top === undefined ? "" : "none";
  }

  around(change: () => void): void {
    const focused = document.activeElement?.closest("article *");
    const anchor = [this.touched, focused].find(isOnScreen) ?? all(document, "article > *").find(isOnScreen);
    const before = anchor && topOf(anchor);
    change();
    if (anchor?.isConnected && before !== undefined) this.moveBack(anchor, before);
    if (!this.touched?.isConnected) this.pin(undefined);
  }

  private hold(): void {
    if (this.touched?.isConnected && this.top !== undefined) this.moveBack(this.touched, this.top);
  }

  private moveBack(element: Element, top: number): void {
    const moved = topOf(element) - top;
    if (Math.abs(moved) < 1) return;
    window.scrollBy({ top: moved, behavior: "instant" });
    this.ownScroll = window.scrollY;
  }
}
