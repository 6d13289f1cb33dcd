// A box for files or pasted cells. It only carries bytes: pycore/fields/files.py takes them from here.
import { all, one } from "./dom";

const ATTACHED = "longrun-file:";
/** A browser takes seconds to lay out a longer text, so it is attached like a file. */
const LONGEST_SHOWN = 50_000;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Files past the limit are not read at all: their sizes are enough for Python to refuse them. */
async function packed(files: File[], limit: number): Promise<string> {
  const fits = files.reduce((total, { size }) => total + size, 0) <= limit;
  const lines = [];
  for (const file of files) {
    lines.push(`${ATTACHED}${file.size}:${encodeURIComponent(file.name)}:${fits ? await base64Of(file) : ""}`);
  }
  return lines.join("\n");
}

export function wireFileBox(row: HTMLElement): void {
  const box = one(row, ".lr-files");
  const area = one<HTMLTextAreaElement>(box, "textarea");
  const picker = one<HTMLInputElement>(box, "[type=file]");
  const choose = one(box, "[data-action=choose]");
  const fault = one(box, ".lr-files-fault");
  let lastTurn = 0;

  function show(name: string): void {
    lastTurn++;
    fault.hidden = true;
    one(box, ".lr-box").hidden = Boolean(name);
    one(box, ".lr-files-held").hidden = !name;
    one(box, ".lr-files-name").textContent = name;
  }

  /** What was chosen for one file would silently misread the next. */
  function forgetChoices(): void {
    for (const list of all<HTMLSelectElement>(area.form ?? row, "select")) list.selectedIndex = 0;
  }

  function hold(value: string, name: string): void {
    area.value = "";
    show(name);
    area.value = value;
    forgetChoices();
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function attach(files: File[]): Promise<void> {
    if (!files[0]) return;
    const turn = ++lastTurn;
    try {
      const value = await packed(files, Number(box.dataset.limit));
      if (turn === lastTurn) hold(value, files[0].name + (files.length > 1 ? ` +${files.length - 1}` : ""));
    } catch {
      if (turn === lastTurn) fault.hidden = false;
    }
  }

  choose.addEventListener("click", () => picker.click());
  // The form is told once the file has been read.
  picker.addEventListener("input", (event) => event.stopPropagation());
  picker.addEventListener("change", () => {
    attach([...(picker.files ?? [])]);
    // The same file may be chosen again after an edit.
    picker.value = "";
  });
  one(box, "[data-action=remove]").addEventListener("click", () => {
    hold("", "");
    choose.focus();
  });
  row.addEventListener("loaded", () => show(""));
  area.addEventListener("input", () => area.textLength === 0 && forgetChoices());
  area.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = text ? [] : [...(event.clipboardData?.files ?? [])];
    const [before, after] = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
    if (!before && !after) forgetChoices();
    if (text.length > LONGEST_SHOWN) files.push(new File([before, text, after], box.dataset.sayPasted ?? ""));
    if (files.length === 0) return;
    event.preventDefault();
    attach(files);
  });

  // A file that misses the box by a little would otherwise replace the page.
  const target = row.closest<HTMLElement>("[data-calculator]") ?? row;
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      box.toggleAttribute("data-dragging", type === "dragover");
      if (type === "drop") attach([...event.dataTransfer.files]);
    });
  }
}
