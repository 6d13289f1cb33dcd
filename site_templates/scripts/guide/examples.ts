// A worked example unfolds where it stands. Only its button puts its numbers into the calculator, and another undoes that.
import { isPlainClick, one } from "../dom";
import { readLink } from "../page/links";
import type { Calculator } from "../widget/calculator";
import type { Draft } from "../widget/draft";
import { reveal } from "../widget/tabs";

export function wireExamples(article: HTMLElement, calculators: Calculator[]): void {
  /** What the reader had before the first example that is still in the form. */
  const setAside = new Map<Calculator, Draft>();
  let adopted: Element | undefined;

  function mark(holder?: Element): void {
    adopted?.removeAttribute("data-adopted");
    holder?.setAttribute("data-adopted", "");
    adopted = holder;
  }

  article.addEventListener("click", (click) => {
    const pressed = click.target instanceof Element && click.target.closest("[data-adopt], [data-give-back]");
    const example = pressed ? pressed.closest(".lr-example") : null;
    if (!pressed || !example || !isPlainClick(click)) return;
    const calculator = calculators.find(({ name }) => name === one(example, "summary").dataset.example);
    if (!calculator) return;
    click.preventDefault();
    click.stopPropagation();
    // The focus moves before the calculator changes its height, since the line is held where the focus finds it.
    if (pressed instanceof HTMLAnchorElement) {
      // A passage's own element is the one that its renewal leaves alone.
      mark(example.closest("[data-passage]") ?? example);
      one(example, "[data-give-back]").focus({ preventScroll: true });
      if (calculator.draft.source !== "example") setAside.set(calculator, calculator.draft);
      reveal(calculator.root);
      calculator.load(readLink(pressed.hash)?.calculators.get(calculator.name) ?? {}, "example");
    } else {
      mark();
      one(example, "[data-adopt]").focus({ preventScroll: true });
      const draft = setAside.get(calculator);
      if (draft) calculator.restore(draft);
      else calculator.reset();
    }
  });
}
