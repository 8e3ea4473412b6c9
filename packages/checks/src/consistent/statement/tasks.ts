import { type Mismatch, STATEMENT } from '../claim.ts';
import type { OracleClass } from '../oracle.ts';
import type { Program } from '../program.ts';

const OPENING = /\[task\]\[[^\n]{0,300}?\]\(|testsColor\(/g;
const STRUCTURAL = /^test(Class|Methods|Attributes|Constructors)\[([\w$]+)\]$/;
/** A method, with its parameters under Gradle, and with the number or the id that the framework gives to one run. */
const METHOD = /^(?:\w+\.)*(\w+)(?:\(.*\)|\{.*\})?(?:\[.*)?$/;
/** A number in Artemis's database, which stands for a test that it knew. */
const TEST_ID = /^<testid>\d+<\/testid>$/;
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

/** Up to the parenthesis that closes it. As in Artemis, only parentheses nest: a name may have a lone square bracket. */
function readList(text: string): { names: string[]; length: number } | undefined {
  const names: string[] = [];
  for (let [index, start, depth] = [0, 0, 0]; index < text.length; index++) {
    const character = text.charAt(index);
    if (depth === 0 && ',)'.includes(character)) {
      names.push(text.slice(start, index).trim());
      start = index + 1;
      if (character === ')') return { names: names.filter(Boolean), length: index };
    }
    depth += Number(character === '(') - Number(character === ')');
  }
  return undefined;
}

export function unknownTests(references: TestReference[], tests: Program, oracle: OracleClass[]): Mismatch[] {
  if (tests.words.size === 0) return [];
  return references.flatMap(({ name, line }) => {
    if (TEST_ID.test(name) || mayExist(name, tests, oracle)) return [];
    const type = STRUCTURAL.exec(name)?.[2];
    const entry = oracle.find((each) => each.name === type);
    const file = (entry ?? (type ? oracle[0] : undefined) ?? tests.sources[0])?.file;
    return {
      category: 'task-test' as const,
      subject: name,
      isSure: type ? oracle.length > 0 : METHOD.test(name) && !name.includes('['),
      message: `The statement links to the test \`${name}\`, which the tests do not have.`,
      places: [{ file: STATEMENT, line }, ...(file ? [{ file, line: entry?.line ?? 1 }] : [])],
    };
  });
}

function mayExist(name: string, tests: Program, oracle: OracleClass[]): boolean {
  const { words } = tests;
  const [, part, subject = ''] = STRUCTURAL.exec(name) ?? [];
  if (part) {
    const isOfOracle = oracle.some((each) => each.name === subject && each.parts.includes(part));
    // Ares names them after a test.json, which may have a form that exgen cannot read.
    const isOfUnreadOracle = oracle.length === 0 && words.has(`${part.replace(/(?<!s)s$/, '')}TestProvider`);
    // The tests may make such names themselves, also from their own methods.
    const isOwn =
      (words.has(`test${part}`) && words.has(subject)) || tests.named(subject).some(({ kind }) => kind === 'function');
    return isOfOracle || isOfUnreadOracle || isOwn;
  }
  const method = METHOD.exec(name)?.[1];
  if (method) return words.has(method);
  // A display name, which may be put together as the tests run.
  return (name.match(/\p{L}[\p{L}\d_]*/gu) ?? []).every((word) => words.has(word));
}
