import { type Mismatch, STATEMENT } from '../claim.ts';
import type { OracleClass } from '../oracle.ts';
import type { Program } from '../program.ts';

const OPENING = /\[task\]\[[^\n]{0,300}?\]\(|testsColor\(/g;
const STRUCTURAL = /^test(Class|Methods|Attributes|Constructors)\[(\w+)\]$/;
const LONGEST_LIST = 5000;

export interface TestReference {
  name: string;
  line: number;
}

/** The tests that Artemis's markup names, and the text without them, as a student sees it. */
export function readTasks(statement: string): { references: TestReference[]; rest: string } {
  const references: TestReference[] = [];
  const rest = statement.split('\n').map((text, index) => {
    let [kept, position] = ['', 0];
    for (const opening of text.slice(0, LONGEST_LIST).matchAll(OPENING)) {
      const start = opening.index + opening[0].length;
      const list = start > position ? readList(text.slice(start, LONGEST_LIST)) : undefined;
      if (!list) continue;
      references.push(...list.names.map((name) => ({ name, line: index + 1 })));
      kept += text.slice(position, start);
      position = start + list.length;
    }
    return kept + text.slice(position);
  });
  return { references, rest: rest.join('\n') };
}

/** Up to the parenthesis that closes it: names contain commas and parentheses of their own. */
function readList(text: string): { names: string[]; length: number } | undefined {
  const names: string[] = [];
  for (let [index, start, depth] = [0, 0, 0]; index < text.length; index++) {
    const character = text.charAt(index);
    if (depth === 0 && ',)'.includes(character)) {
      names.push(text.slice(start, index).trim());
      start = index + 1;
      if (character === ')') return { names: names.filter(Boolean), length: index };
    }
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
  }
  return undefined;
}

export function unknownTests(references: TestReference[], tests: Program, oracle: OracleClass[]): Mismatch[] {
  if (tests.words.size === 0) return [];
  return references.flatMap(({ name, line }) => {
    const [, part = '', type] = STRUCTURAL.exec(name) ?? [];
    const entry = oracle.find((each) => each.name === type);
    const method = /^(?:\w+\.)*(\w+)(\(.*\))?$/.exec(name)?.[1];
    // A display name, which may be put together as the tests run.
    const hasWords = (): boolean => (name.match(/\p{L}[\p{L}\d_]*/gu) ?? []).every((word) => tests.words.has(word));
    const exists =
      type && oracle.length > 0 ? entry?.parts.includes(part) : method ? tests.words.has(method) : hasWords();
    if (exists || name.startsWith('<testid>')) return [];
    const file = (entry ?? (type ? oracle[0] : undefined) ?? tests.sources[0])?.file;
    return {
      category: 'task-test' as const,
      subject: name,
      isSure: !!method || (!!type && oracle.length > 0),
      message: `The statement links to the test \`${name}\`, which the tests do not have.`,
      places: [{ file: STATEMENT, line }, ...(file ? [{ file, line: entry?.line ?? 1 }] : [])],
    };
  });
}
