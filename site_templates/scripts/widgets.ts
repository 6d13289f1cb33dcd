// Wires up the calculators of a page.
import { Calculator } from "./calculator";
import { downloadTable } from "./csv";
import { all, ONLINE_ADDRESS } from "./dom";
import { wireFileBox } from "./file-box";
import { wirePick } from "./pick";
import { unfoldForPrinting } from "./print";
import type { Python } from "./python";
import { wireRows } from "./rows";
import { wireSaving } from "./save";
import { Sharing } from "./sharing";
import { leadLinksTo } from "./single-file";
import { wireTabs } from "./tabs";

export function wireWidgets(python: Python): void {
  for (const row of all(document, "[data-control=rows]")) wireRows(row);
  const calculators = all(document, "[data-calculator]").map((root) => new Calculator(root, python));
  const sharing = new Sharing(calculators);

  python.onStart = () => {
    for (const calculator of calculators) calculator.warmUp();
  };
  python.onFailure = (failure) => {
    for (const calculator of calculators) calculator.fail(failure);
  };

  for (const row of all(document, "[data-control=files]")) wireFileBox(row);
  for (const row of all(document, "[data-control=pick]")) wirePick(row);
  for (const list of all(document, "[role=tablist].lr-tabs")) wireTabs(list);
  for (const calculator of calculators) {
    calculator.root.addEventListener("reveal", () => {
      sharing.turnTo(calculator);
      calculator.warmUp();
    });
    // On a slow link a reader can type before the page is whole.
    if (!calculator.form.isDefault) calculator.changed();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-action=download]") : null;
    const table = button?.closest<HTMLElement>("[data-table]");
    if (table) downloadTable(table);
  });

  for (const button of all<HTMLButtonElement>(document, "[data-save]")) wireSaving(button);
  if (ONLINE_ADDRESS) leadLinksTo(ONLINE_ADDRESS);
  unfoldForPrinting();

  sharing.open(location.hash);
  if (python.failure) python.onFailure(python.failure);
  python.onStart();
}
