// Examples are half code and half prose, so no grammar reads them whole. This finds their quotes and brackets.

/** An apostrophe inside a word opens no string. */
export const QUOTED =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|(?<![\p{L}\d]{2}|[^\P{L}fbr])'(?:\\.|[^'\\\n])*'|“[^”\n]*”|‘[^’\n]*’/u;
export const ARROW = /={1,2}>|-{1,2}>|[→⇒➞⟶⟹➜➔↦]|\$?\\(?:to|[Rr]ightarrow)\b\$?/;

const LONGEST_CALL = 3000;
const ALL_QUOTED = new RegExp(QUOTED, 'gu');

/** The text at the same length, with the inside of its strings blanked. */
export function withoutStrings(text: string): string {
  return text.replace(ALL_QUOTED, (string) => `"${'_'.repeat(string.length - 2)}"`);
}

/** The text at the same length, with the inside of its strings and brackets blanked. */
export function topLevel(text: string): string {
  let depth = 0;
  return withoutStrings(text).replace(/[\s\S]/g, (char) => {
    if (')]}'.includes(char)) depth = Math.max(0, depth - 1);
    const shown = depth > 0 ? '_' : char;
    if ('([{'.includes(char)) depth++;
    return shown;
  });
}

/** How many more brackets it opens than it closes. */
export function openBrackets(text: string): number {
  const bare = withoutStrings(text);
  return bare.replace(/[^([{]/g, '').length - bare.replace(/[^)\]}]/g, '').length;
}

/** The index after the bracket that closes the one at `start`. */
export function endOfBracket(text: string, start: number): number | undefined {
  const bare = withoutStrings(text.slice(start, start + LONGEST_CALL));
  for (let [at, depth] = [0, 0]; at < bare.length; at++) {
    const char = bare[at];
    if (char === '(' || char === '[' || char === '{') depth++;
    else if (depth === 0) break;
    else if ((char === ')' || char === ']' || char === '}') && --depth === 0) return start + at + 1;
  }
  return undefined;
}

/** Splits at the separators outside strings and brackets, and drops empty parts. */
export function splitOutside(text: string, separator: RegExp): string[] {
  const cuts = [...topLevel(text).matchAll(new RegExp(separator, 'g'))];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index).trim()).filter(Boolean);
}

export function dedent(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm)?.map(({ length }) => length) ?? [];
  const least = indents.reduce((a, b) => Math.min(a, b), text.length);
  return text.replace(new RegExp(`^[ \\t]{0,${least}}`, 'gm'), '');
}
