/** An element that the templates always provide. */
export function one<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function all<T extends Element = HTMLElement>(root: ParentNode, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export const LANG = document.documentElement.lang;
export const DECIMAL_MARK = (0.5).toLocaleString(LANG).charAt(1);
