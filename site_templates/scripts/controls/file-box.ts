// A box for files or pasted cells. Its value is their text, or the ticket of the files that it holds.
import { all, one, write } from "../dom";
import { attach, attached, detach } from "../runtime/attachments";
import { Control, sendInput } from "./control";

/** A browser takes seconds to lay out a longer text, so it is attached like a file. */
const LONGEST_SHOWN = 50_000;
/** More than that are a folder of hand histories, which nobody picks through. */
const MOST_LISTED = 50;

export class FileBox extends Control<HTMLTextAreaElement> {
  private readonly box = one(this.row, ".lr-files");
  private readonly fault = one(this.row, ".lr-files-fault");
  /** The boxes that the reader has filled while there were no records, and so for the records to come. */
  private readonly typedAhead = new Set<EventTarget | null>();

  /** The text that files took the place of. It comes back when they are removed. */
  private pasted = "";

  constructor(row: HTMLElement) {
    super(row);
    this.wireButtons();
    this.wirePasting();
    this.wireDropping();
    this.wireLinks();
    this.element.form?.addEventListener("input", ({ target }) => this.value || this.typedAhead.add(target));
  }

  override get value(): string {
    return this.element.value;
  }

  override set value(text: string) {
    detach(this.element.value);
    this.element.value = text;
    const files = attached(text) ?? [];
    const [first, ...others] = files;
    this.fault.hidden = true;
    one(this.box, ".lr-box").hidden = Boolean(first);
    one(this.box, ".lr-files-held").hidden = !first;
    one(this.box, ".lr-files-name").textContent = (first?.name ?? "") + (others.length ? ` +${others.length}` : "");
    const remove = one(this.box, "[data-action=remove]");
    write(remove, (others.length ? remove.dataset.sayAll : remove.dataset.sayOne) ?? "");
    this.list(files);
  }

  private list(files: File[]): void {
    const fold = one(this.box, ".lr-files-each");
    fold.hidden = files.length < 2 || files.length > MOST_LISTED;
    const lines = (fold.hidden ? [] : files).map((file) => {
      const line = document.importNode(one<HTMLTemplateElement>(fold, "template").content, true);
      one(line, "span").textContent = file.name;
      one(line, "button").addEventListener("click", () => {
        this.hold(attach(files.filter((other) => other !== file)));
        one(this.box, "[data-action=add]").focus();
      });
      return line;
    });
    one(fold, "div").replaceChildren(...lines);
  }

  /** What was chosen or typed for one file, such as its big blind, would silently misread the next. */
  private forgetChoices(): void {
    const form = this.element.form ?? this.row;
    for (const list of all<HTMLSelectElement>(form, "select")) list.selectedIndex = 0;
    for (const box of all<HTMLInputElement>(form, "input[name][type=text]")) {
      if (!this.typedAhead.has(box)) box.value = box.defaultValue;
    }
    this.typedAhead.clear();
  }

  private hold(value: string): void {
    this.value = value;
    this.forgetChoices();
    sendInput(this.element);
  }

  /** At once, so that the last answer is never left to pass for these files'. */
  private attach(files: File[], from?: DataTransfer | null): void {
    // A dropped folder is listed among the files.
    if ([...(from?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory)) this.fault.hidden = false;
    else if (files.length > 0) {
      if (!attached(this.value)) this.pasted = this.value;
      this.hold(attach(files));
    }
  }

  private wireButtons(): void {
    const picker = one<HTMLInputElement>(this.box, "[type=file]");
    const choose = one(this.box, "[data-action=choose]");
    // A phone's picker often takes one file at a time.
    let kept: File[] = [];
    for (const button of [choose, one(this.box, "[data-action=add]")]) {
      button.addEventListener("click", () => {
        kept = (button !== choose && attached(this.value)) || [];
        picker.click();
      });
    }
    // The form is told once the files are attached.
    picker.addEventListener("input", (event) => event.stopPropagation());
    picker.addEventListener("change", () => {
      this.attach([...kept.splice(0), ...(picker.files ?? [])]);
      // The same file may be chosen again after an edit.
      picker.value = "";
    });
    one(this.box, "[data-action=remove]").addEventListener("click", () => {
      this.hold(this.pasted);
      choose.focus();
    });
  }

  private wirePasting(): void {
    const area = this.element;
    area.addEventListener("input", () => area.textLength === 0 && this.forgetChoices());
    // A phone's keyboard may put in the clipboard's text without a `paste` event.
    area.addEventListener("beforeinput", ({ inputType }) => {
      const replacesAll = area.selectionStart === 0 && area.selectionEnd === area.textLength;
      if (replacesAll && inputType.startsWith("insert")) this.forgetChoices();
    });
    area.addEventListener("paste", (event) => {
      // A spreadsheet puts a picture of the cells on the clipboard beside their text.
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const files = text ? [] : [...(event.clipboardData?.files ?? [])];
      const [before, after] = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
      if (text.length > LONGEST_SHOWN) files.push(new File([before, text, after], this.box.dataset.sayPasted ?? ""));
      if (files.length === 0) return;
      event.preventDefault();
      this.attach(files, event.clipboardData);
    });
  }

  /** A browser keeps no page from disk for going back to, so its files would be lost on the way to a plan. */
  private wireLinks(): void {
    this.row.closest("[data-calculator]")?.addEventListener("click", ({ target }) => {
      const link = target instanceof Element && target.closest<HTMLAnchorElement>(".lr-results a[href]");
      if (!link || location.protocol !== "file:" || link.pathname === location.pathname) return;
      // Only a tab with an opener gets a copy of `sessionStorage`, which says where the link came from.
      Object.assign(link, attached(this.value) ? { target: "_blank", rel: "opener" } : { target: "" });
    });
  }

  /** A file that misses the box by a little would otherwise replace the page. */
  private wireDropping(): void {
    const target = this.row.closest<HTMLElement>("[data-calculator]") ?? this.row;
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      target.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        this.box.toggleAttribute("data-dragging", type === "dragover");
        if (type === "drop") this.attach([...event.dataTransfer.files], event.dataTransfer);
      });
    }
  }
}
