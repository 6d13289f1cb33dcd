// A tap on a reply in the results fills the input that it names, and so has the calculator run again.
import { Answers } from "../controls/answers";
import { sendInput } from "../controls/control";
import type { Form } from "./form";

const PASTE_BOX = ".lr-files textarea";
const TYPED = ".lr-boxes, .lr-formula, .lr-files";
const OPENING = ".lr-results > :first-child";
const SPLIT_BY = "[name=split_by]";
/** The table of groups, or the verdict on them that stands before it. */
const SPLIT = ".lr-note:has(+ [data-table=split]), [data-table=split]";

export class Replies {
  /** The latest reply, paste or choice of records, until its results come. */
  private pending?: { element: HTMLElement; hadFigures: boolean };

  constructor(
    private readonly root: HTMLElement,
    private readonly form: Form,
  ) {
    root.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest<HTMLButtonElement>("button[data-reply]");
      if (button) this.reply(button, button.value);
    });
    root.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement && target.dataset.reply) this.reply(target, target.value);
      if (target instanceof HTMLInputElement && target.type === "file") this.expect(target);
      if (target instanceof HTMLElement && target.matches(SPLIT_BY)) this.expect(target);
      // What is typed must not end its own answer and begin another.
      if (target instanceof HTMLInputElement && target.dataset.topic)
        this.reply(target, target.dataset.topic + target.value.replace(/[;=]/g, " "));
    });
    root.addEventListener("paste", ({ target }) => {
      if (target instanceof HTMLElement && target.matches(PASTE_BOX)) this.expect(target);
    });
    root.addEventListener("keydown", (event) => {
      const box = event.target;
      if (event.key !== "Enter" || !(box instanceof HTMLInputElement) || !box.matches(".lr-boxes input")) return;
      event.preventDefault();
      box.blur();
      box.closest(".lr-boxes")?.querySelector("button")?.click();
    });
  }

  /** On a phone what a reply brings about is often a screen or two above it. */
  showOutcome(): void {
    if (!this.pending) return;
    const { element, hadFigures } = this.pending;
    this.pending = undefined;
    const opened = element.dataset.topic?.endsWith(".line=") ? ".lr-boxes" : element.matches(SPLIT_BY) && SPLIT;
    if (!opened && hadFigures === this.hasFigures && !element.closest(TYPED)) return;
    const outcome = this.root.querySelector(opened || OPENING);
    const top = outcome?.getBoundingClientRect().top ?? 0;
    if (top < window.innerHeight / 10 || top > window.innerHeight / 2) outcome?.scrollIntoView();
  }

  private get hasFigures(): boolean {
    return Boolean(this.root.querySelector(".lr-results .lr-figure:not([data-outdated] *)"));
  }

  private reply(element: HTMLElement, value: string): void {
    const control = this.form.fields.find(({ name }) => name === element.dataset.reply)?.control;
    if (!control) return;
    if (control instanceof Answers) {
      control.add(value);
    } else {
      if (!control.canHold(value)) control.element.append(new Option(value, value));
      control.value = value;
    }
    // A new run would take the other boxes of a group from under the reader's finger, so it waits for their button.
    if (element.matches(".lr-boxes input")) return;
    this.expect(element);
    sendInput(control.element);
  }

  private expect(element: HTMLElement): void {
    this.pending = { element, hadFigures: this.hasFigures };
  }
}
