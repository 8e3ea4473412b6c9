/** A top-level statement that only declares names, so that it can be moved. */
interface Declaration {
  text: string;
  names: string[];
}

const STATEMENT_START = /^(?=[^\s)\]}#/])(?<!^@.*\n)/m;
const DEFINITION = /^(?:@.*\n)*(?:async +)?(?:def|class|function) +(\w+)/;
const IMPORT = /^(?:from +[\w.]+ +)?import +([^#]+)/;
const FILLED = /\b(\w+)(?:(?:\[[^\]\n]*\])+ *[-+*|]?=(?!=)|\.(?:append|add|push)\()/g;
const ASSIGNMENT = /^(?:(?:const|let|var) +)?(\w+(?:, *\w+)*) *(?::[^=\n]+)?=(?!=)/;
const ONLY_IMPORTS = /^((from|import) .*\n|\n)+$/;
const TEXT = /("""|''')[\s\S]*?\1|(?<!\bf)(["'])(?:\\.|(?!\2)[^\\\n])*\2|#.*|(?:^|[;{}])[ \t]*\/\/.*/gm;
const BINDINGS = [
  /(?:^|[;:])[ \t]*(?:(?:const|let|var) )?([\w ,*]{1,200})=(?!=)/gm,
  /\bfor\b(.{1,200}?)\b(?:in|of)\b/g,
  /\b(?:def|function|class|as) +(\w+)/g,
  /\b(?:lambda|import) ([\w ,]{1,200})/g,
];
const PARAMETERS = /\b(?:def|function) +\w+ *\(([^)]{0,500})/g;
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;

/**
 * Adds to a program the helpers, imports and constants that it uses and that only other blocks of its reply declare. Of
 * several, the last counts.
 */
export function withHelpers(program: string, others: readonly string[]): string {
  const available = others.flatMap(declarationsOf);
  const declared = new Set(declarationsOf(program).flatMap(({ names }) => names));
  const [needed, pending] = [new Set<Declaration>(), [program]];
  for (const code of pending)
    for (const name of freeNames(code)) {
      const helper = declared.has(name) ? undefined : available.findLast(({ names }) => names.includes(name));
      if (!helper || needed.has(helper)) continue;
      needed.add(helper);
      pending.push(helper.text);
    }
  const stars = others.flatMap((code) => (ONLY_IMPORTS.test(code) && code.match(/^from \S+ import \*/gm)) || []);
  const limit = others.flatMap((code) => code.match(/^sys\.setrecursionlimit\([\d *_]+\)/m) ?? []).at(-1);
  const setup = limit && !program.includes('setrecursionlimit') ? [`import sys\n${limit}`] : [];
  const helpers = [...stars, ...setup, ...available.filter((each) => needed.has(each)).map(({ text }) => text)]
    .map((text) => `${text.trimEnd()}\n\n`)
    .join('');
  if (!helpers) return program;
  // A body has to follow its prompt at once.
  if (/^\s/.test(program)) return `${program}\n${helpers}`;
  return program.replace(/^(from __future__ .*\n)*/, (first) => first + helpers);
}

/** A draft's variable of the same name as one of the program's own, or as a word of its comments, must stay out. */
function freeNames(source: string): Set<string> {
  const code = source.replace(TEXT, ' ');
  const found = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, names = '']) => names);
  const parameters = found(PARAMETERS).map((list) => list.replace(/[:=](\[[^\]]*\]|[^,[])*/g, ''));
  const bound = [...BINDINGS.flatMap(found), ...parameters].join(' ');
  return new Set(code.match(NAME)).difference(new Set(bound.match(NAME)));
}

/** A program that only defines functions, with the later block that does nothing but call one. */
export function withStart(program: string, later: readonly string[]): string {
  const statements = program.split(STATEMENT_START).filter((text) => text.replace(TEXT, '').trim());
  if (!statements.every((text) => DEFINITION.test(text) || IMPORT.test(text))) return program;
  const defined = statements.map((text) => DEFINITION.exec(text)?.[1]);
  const start = later.find((code) => defined.includes(/^(?:if __name__.*\n +)?(\w+)\(\);?\s*$/.exec(code)?.[1] ?? ''));
  return start ? `${program}\n${start}` : program;
}

function declarationsOf(code: string): Declaration[] {
  const declarations: Declaration[] = [];
  for (const text of code.split(STATEMENT_START)) {
    const [, defined] = DEFINITION.exec(text) ?? [];
    const [, imported] = IMPORT.exec(text) ?? [];
    const [, assigned] = ASSIGNMENT.exec(text) ?? [];
    const isConstant = !/\b(input|stdin|open|readFileSync)\b/.test(text);
    const names = (defined ?? imported ?? (isConstant ? assigned : undefined))?.match(/\w+/g) ?? [];
    if (names.length > 0) declarations.push({ text, names });
    else if (isConstant && !assigned && !/\bprint\(|console\./.test(text)) {
      // What fills a table, as a sieve does, goes with it.
      const filled = [...text.matchAll(FILLED)].map(([, name]) => name);
      const at = declarations.findLastIndex((each) => each.names.some((name) => filled.includes(name)));
      for (const table of at < 0 ? [] : declarations.splice(at, 1))
        declarations.push({ ...table, text: table.text + text });
    }
  }
  return declarations;
}
