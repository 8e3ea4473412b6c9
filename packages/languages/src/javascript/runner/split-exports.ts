import type { Token } from 'sucrase/dist/types/parser/tokenizer/index.d.ts';

/** Sucrase exports only the `a` of `export const a = 1, b = 2`, so each name gets a statement of its own. */
export function splitExports(source: string, tokens: Token[]): string {
  const textAt = (at: number): string => source.slice(tokens[at]?.start ?? 0, tokens[at]?.end ?? 0);
  const endOfDeclarator = (start: number): number => {
    let [at, depth] = [start, 0];
    do {
      if (['{', '[', '${'].includes(textAt(at))) depth++;
      else if (['}', ']'].includes(textAt(at))) depth--;
      at++;
    } while (depth > 0 && at < tokens.length);
    while (tokens[at]?.isType) at++;
    return textAt(at) === '=' ? (tokens[at]?.rhsEndIndex ?? at) : at;
  };
  let [result, copied] = ['', 0];
  for (const [start, { isType }] of tokens.entries()) {
    const kind = textAt(start + 1);
    if (isType || textAt(start) !== 'export' || !['const', 'let', 'var'].includes(kind)) continue;
    for (let at = endOfDeclarator(start + 2); textAt(at) === ','; at = endOfDeclarator(at + 1)) {
      const comma = tokens[at] as Token;
      result += `${source.slice(copied, comma.start)}; export ${kind} `;
      copied = comma.end;
    }
  }
  return result + source.slice(copied);
}
