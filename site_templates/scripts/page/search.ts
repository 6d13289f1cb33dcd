// Runs just ahead of Material's search worker. It makes a word find its other forms.
import { HELP_HEADINGS, OTHER_WORDS, TROUBLE } from "./other-words";

interface Token {
  update(change: (word: string) => string): Token;
  toString(): string;
}
type Stemmer = (token: Token) => Token;
declare const lunr: {
  Token: new (word: string) => Token;
  Pipeline: { registerFunction(step: Stemmer, name: string): void };
  stemmer: Stemmer;
  ru: { stemmer: Stemmer };
};

// Material's kinds of message.
const [SETUP, QUERY] = [0, 2];
const SHORTEST_STEM = 3;

let english: Stemmer;
let wholeText = "";

/** Players spell borrowed words either way: «флэт» and «флет», «кэш» and «кеш». */
function folded(word: string): string {
  return word.toLowerCase().replace(/[ёэ]/g, "е");
}

/** Material searches for words that start with each term, so a word is cut back to what it shares with its stem. */
function beginning(word: string): string {
  const stem = (/[а-я]/.test(word) ? lunr.ru.stemmer : english)(new lunr.Token(word)).toString();
  let shared = 0;
  while (shared < stem.length && stem[shared] === word[shared]) shared++;
  return word.slice(0, Math.max(shared, SHORTEST_STEM));
}

/** A word of the reader's that no page has gives way to ours, or each result would be marked as lacking it. */
function inOurWords(word: string): string[] {
  const isMeant = (start: string) => (start.length > SHORTEST_STEM ? word.startsWith(start) : word === start);
  const ours = Object.entries(OTHER_WORDS).find(([start]) => isMeant(start))?.[1];
  if (!ours) return [word];
  const isOnSomePage = word.length > SHORTEST_STEM && wholeText.includes(` ${beginning(word)}`);
  return [...(isOnSomePage ? [word] : []), ...folded(ours).split(" ")];
}

/** Pasted text brings punctuation, which Lunr would take for its own operators. */
function terms(query: string): string {
  const words = folded(query).match(/[\p{L}\p{N}]+/gu) ?? [];
  // The query's other words are dropped, or "can't stop playing slots" would lead to the slots.
  const help = TROUBLE.test(` ${words.join(" ")} `) && HELP_HEADINGS.find((heading) => wholeText.includes(heading));
  return (help || words.flatMap(inOurWords).join(" ")).replace(/\p{L}+/gu, beginning);
}

/** The index keeps whole words: the step that would stem them only folds their spelling. */
function prepare(docs: { title: string; text: string }[]): void {
  english = lunr.stemmer;
  wholeText = folded(docs.map(({ title, text }) => ` ${title} ${text}`).join(""));
  lunr.stemmer = (token) => token.update(folded);
  lunr.Pipeline.registerFunction(lunr.stemmer, "fold");
}

// Material's listener comes next, and is handed the same object.
addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) prepare(message.data.docs);
  if (message.type === QUERY) message.data = terms(message.data);
});
