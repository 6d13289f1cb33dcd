// A field of rows: cards that the reader adds, fills in and removes, kept as text in the field's one named element.
import { all, one } from "./dom";
import { flipSign } from "./field";
import { arrangeCard, fillCard, isEdited, markCard, readCard } from "./row-card";
import { type Cells, readRows, writeRows } from "./row-text";

export function wireRows(field: HTMLElement): void {
  const rows = new Rows(field);
  field.addEventListener("loaded", () => rows.load());
  field.addEventListener("judged", (event) => rows.mark((event as CustomEvent).detail));
  // This runs before the form hears the same event and reads the text.
  field.addEventListener("input", () => rows.write());
  field.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest<HTMLElement>("[data-row-action]") : null;
    if (button) rows.act(button);
  });
}

class Rows {
  private readonly text: HTMLInputElement;
  private readonly list: HTMLElement;
  private readonly columns: string[];
  private readonly most: number;
  private readonly removed: { card: HTMLElement; index: number }[] = [];

  constructor(private readonly field: HTMLElement) {
    const { columns = "", most } = one(field, ".lr-rows").dataset;
    this.columns = columns.split(" ");
    this.most = Number(most);
    this.text = one<HTMLInputElement>(field, "[name]");
    this.list = one(field, ".lr-cards");
    // On a slow link a reader can type before this script arrives.
    if (this.cards.some(isEdited)) this.write();
    else this.arrange();
  }

  /** The text stays as it came until the reader edits, so Python still refuses whatever the cards could not hold. */
  load(): void {
    const rows = readRows(this.text.value, this.columns).slice(0, this.most);
    this.list.replaceChildren(...(rows.length ? rows : [new Map()]).map((cells) => this.newCard(cells)));
    this.removed.length = 0;
    this.arrange();
  }

  write(): void {
    this.arrange();
    this.text.value = writeRows(this.cards.map(readCard), this.columns);
  }

  /** `part` is a row's number and a column, as in `2.winrate`. */
  mark({ message, part }: { message: string; part: string }): void {
    const [number, column] = part.split(".");
    const shown = this.cards.map((card, i) => markCard(card, i + 1 === Number(number) ? column : undefined, message));
    this.field.toggleAttribute("data-error-at-cell", shown.includes(true));
  }

  act(button: HTMLElement): void {
    const action = button.dataset.rowAction;
    if (action === "flip") {
      flipSign(one<HTMLInputElement>(button.parentElement ?? button, "input"));
      return;
    }
    const card = button.closest<HTMLElement>(".lr-card");
    const next = card ? this.remove(card) : this.insert(action === "restore" ? this.removed.pop() : undefined);
    this.text.dispatchEvent(new Event("input", { bubbles: true }));
    next.focus();
  }

  private get cards(): HTMLElement[] {
    return all(this.list, ".lr-card");
  }

  /** Focus goes to the button that undoes it, since a box would raise a phone's keyboard. */
  private remove(card: HTMLElement): HTMLElement {
    this.removed.push({ card, index: this.cards.indexOf(card) });
    card.remove();
    return this.button("restore");
  }

  private insert({ card, index } = { card: this.newCard(new Map()), index: this.cards.length }): HTMLElement {
    this.list.insertBefore(card, this.cards[index] ?? null);
    return one(card, "[data-column]");
  }

  private newCard(cells: Cells): HTMLElement {
    const blank = one(one<HTMLTemplateElement>(this.field, "template").content, ".lr-card");
    const card = document.importNode(blank, true);
    fillCard(card, cells);
    return card;
  }

  private button(action: string): HTMLElement {
    return one(this.field, `[data-row-action=${action}]`);
  }

  private arrange(): void {
    const { cards } = this;
    for (const [index, card] of cards.entries()) {
      arrangeCard(card, index + 1, this.text.id);
      one(card, "[data-row-action=remove]").hidden = cards.length === 1;
    }
    const full = cards.length >= this.most;
    this.button("add").hidden = full;
    this.button("restore").hidden = full || !this.removed.length;
    one(this.field, "[data-full]").hidden = !full;
  }
}
