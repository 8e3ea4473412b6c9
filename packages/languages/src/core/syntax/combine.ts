import type { Node } from 'web-tree-sitter';
import { applyEdits, isWithin, nodeSpan } from './edits.ts';
import { withTree } from './parse.ts';
import type { CombiningSyntax, Edit, LanguageSyntax } from './syntax.ts';

/** Of the copies in one file. With more, the compiler would take as long as for the mutants one by one. */
const MOST_TEXT = 400_000;

/** A source that acts as the mutant whose number is in the variable EXGEN_MUTANT, and otherwise as the original. */
export interface CombinedSource {
  text: string;
  /** The lines of each mutant's copy of its function. One that is not listed must be built alone. */
  copies: { number: number; line: number; endLine: number }[];
}

/** `edits` are by number, from 1. Undefined where the language builds each mutant alone. */
export function combineMutants(
  { syntax }: { syntax?: LanguageSyntax },
  path: string,
  text: string,
  edits: ReadonlyMap<number, Edit>,
): Promise<CombinedSource | undefined> | undefined {
  const combining = syntax?.mutation.combining;
  if (!combining) return undefined;
  return withTree(syntax, path, text, (root) => {
    const definitions = syntax.functions(root);
    let room = MOST_TEXT;
    const byBody = Map.groupBy(edits, ([, edit]) => {
      const outermost = definitions.find(({ body }) => isWithin(edit, nodeSpan(body)));
      room -= outermost?.body.text.length ?? 0;
      return outermost && room > 0 && combining.canCopy(outermost) ? outermost.body : undefined;
    });
    const choose = `exgen_mutant_${Math.min(...edits.keys())}`;
    const bodies = [...byBody].flatMap(([body, own]) => (body ? withCopies(body, own, choose, combining) : []));
    return bodies.length > 0
      ? locate(applyEdits(text, [...bodies, ...combining.chooser(root, choose)]))
      : { text, copies: [] };
  });
}

function withCopies(body: Node, edits: [number, Edit][], choose: string, { select }: CombiningSyntax): Edit {
  const copies = edits.map(([number, { start, end, text }]): [number, string] => {
    const changed = applyEdits(body.text, [{ start: start - body.startIndex, end: end - body.startIndex, text }]);
    return [number, `/*exgen ${number}*/ ${changed} /*exgen*/`];
  });
  return { ...nodeSpan(body), text: select(choose, body.text, copies) };
}

function locate(text: string): CombinedSource {
  const copies: CombinedSource['copies'] = [];
  for (const [at, line] of text.split('\n').entries()) {
    const number = /\/\*exgen (\d+)\*\//.exec(line)?.[1];
    if (number) copies.push({ number: Number(number), line: at + 1, endLine: at + 1 });
    const last = copies.at(-1);
    if (last && line.includes('/*exgen*/')) last.endLine = at + 1;
  }
  return { text, copies };
}
