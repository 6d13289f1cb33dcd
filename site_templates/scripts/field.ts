// One input with its label, slider and message. It moves text about, and leaves reading that text to Python.
// A richer control keeps its value in the one named element, and listens to its row: `loaded`, `suggested`, `judged`.
import { DECIMAL_MARK, one } from "./dom";
import { Slider } from "./slider";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class Field {
  readonly name: string;
  readonly control: Control;
  private readonly slider?: Slider;
  /** The box's text when its link form was last known, and that form. */
  private known = { text: "", link: "" };

  constructor(readonly row: HTMLElement) {
    this.control = one<Control>(row, "[name]");
    this.name = this.control.name;
    this.known = { text: this.boxText(this.initial), link: this.initial };
    const range = row.querySelector<HTMLInputElement>("[type=range]");
    if (range && this.control instanceof HTMLInputElement) {
      this.slider = new Slider(range, this.control, (value) => this.load(value));
    }
    row.querySelector("[data-action=flip]")?.addEventListener("click", () => flipSign(this.control));
  }

  get initial(): string {
    return this.control.dataset.default ?? "";
  }

  get text(): string {
    return this.checkbox ? String(Number(this.checkbox.checked)) : this.control.value;
  }

  get isDefault(): boolean {
    return this.text === this.boxText(this.initial);
  }

  get isActive(): boolean {
    return !this.row.hidden && !this.control.disabled;
  }

  /** Files and personal records never enter a link. */
  get isPrivate(): boolean {
    return "private" in this.control.dataset;
  }

  /** Whether `link` is free of this page's language. It is not between typing and Python's reply. */
  get isRead(): boolean {
    return this.known.text === this.text;
  }

  get link(): string {
    return this.isRead ? this.known.link : this.text;
  }

  /** Takes a value as a link holds it, and says whether the control could. */
  load(link: string): boolean {
    const { control, checkbox } = this;
    if (control instanceof HTMLSelectElement && ![...control.options].some(({ value }) => value === link)) return false;
    if (checkbox && link !== "0" && link !== "1") return false;
    if (checkbox) checkbox.checked = link === "1";
    else control.value = this.boxText(link);
    this.learn(link);
    this.row.dispatchEvent(new Event("loaded"));
    return true;
  }

  /** Records what the box's present text stands for. */
  learn(link: string): void {
    this.known = { text: this.text, link };
    this.slider?.show(link);
  }

  set replaced(replaced: boolean) {
    this.control.disabled = replaced;
    if (this.slider) this.slider.disabled = replaced;
    this.row.toggleAttribute("data-replaced", replaced);
  }

  showError(message = "", part = ""): void {
    this.row.dispatchEvent(new CustomEvent("judged", { detail: { message, part } }));
    const error = one(this.row, ".lr-error");
    error.textContent = message;
    error.hidden = !message;
    if (message) {
      this.control.setAttribute("aria-invalid", "true");
      this.unfold();
    } else {
      this.control.removeAttribute("aria-invalid");
    }
  }

  suggest(placeholder = "", choices: string[] = []): void {
    if (!(this.control instanceof HTMLSelectElement)) this.control.placeholder = placeholder;
    this.row.dispatchEvent(new CustomEvent("suggested", { detail: { placeholder, choices } }));
    const list = this.row.querySelector("datalist");
    // Replacing the options would close the list under the reader's finger.
    if (list && [...list.options].map(({ value }) => value).join("\n") !== choices.join("\n")) {
      list.replaceChildren(...choices.map((choice) => new Option("", choice)));
    }
  }

  unfold(): void {
    this.row.closest("details.lr-fold")?.setAttribute("open", "");
  }

  private get checkbox(): HTMLInputElement | undefined {
    return this.control instanceof HTMLInputElement && this.control.type === "checkbox" ? this.control : undefined;
  }

  private boxText(link: string): string {
    return "numeric" in this.control.dataset ? localNumber(link) : link;
  }
}

/** A number as a link holds it, with this page's decimal mark. */
export function localNumber(link: string): string {
  const local = (part: string) => (/^[^.,]*\d\.\d+$/.test(part) ? part.replace(".", DECIMAL_MARK) : part);
  return link.split("/").map(local).join("/");
}

/** iOS's decimal keypad has no minus. */
export function flipSign(box: Control): void {
  const typed = box.value.trim();
  box.value = /^[-−–]/.test(typed) ? typed.slice(1) : `-${typed.replace(/^\+/, "")}`;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
