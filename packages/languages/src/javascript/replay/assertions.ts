import type { TestLine, TestStyle } from '../../core/replay/new-tests.ts';
import { allTerms, mapLeaves, type Term } from '../../core/replay/terms.ts';
import { spell } from './spell.ts';

/** How a file of new tests checks a result. */
export interface Manner extends Pick<TestStyle, 'ignoresOrder' | 'tolerance'> {
  /** With `node:assert`, and not with `expect`. */
  usesAssert: boolean;
  /** A whole number may be the result of a sum of floats. */
  isInexact: boolean;
  /** The classes of errors that the file can name. */
  canName(type: string): boolean;
}

/** For a whole number that a right program may miss by a rounding error. */
const WHOLE_TOLERANCE = 1e-7;

export function writeLine({ code, variable, expected }: TestLine, manner: Manner): string {
  if (!expected) return variable ? `const ${variable} = ${code};` : `${code};`;
  if (expected.kind === 'value') {
    const isYielded = expected.value.kind === 'list' && expected.value.type === 'Generator';
    const ignoresOrder = manner.ignoresOrder && !expected.isOrdered;
    return checkValue(isYielded ? `Array.from(${code})` : code, expected.value, { ...manner, ignoresOrder });
  }
  const promise = /^await (.*)/s.exec(code)?.[1];
  if (expected.kind === 'printed')
    return equal(`await printedBy(() => ${promise ?? code})`, { kind: 'text', value: expected.text.trim() }, manner);
  const type = expected.type && expected.type !== 'Error' && manner.canName(expected.type) ? expected.type : '';
  if (!manner.usesAssert)
    return promise ? `await expect(${promise}).rejects.toThrow(${type});` : `expect(() => ${code}).toThrow(${type});`;
  const rest = type && `, ${type}`;
  return promise ? `await assert.rejects(${promise}${rest});` : `assert.throws(() => ${code}${rest});`;
}

function checkValue(code: string, value: Term, manner: Manner): string {
  const terms = allTerms(value);
  const numbers = terms.flatMap((term) => (term.kind === 'number' ? term.value : []));
  const isClose = numbers.some((number) => manner.isInexact || !Number.isSafeInteger(number));
  const short = mapLeaves(value, (leaf) =>
    leaf.kind === 'number' && leaf.isFloat ? { ...leaf, value: Number(leaf.value.toPrecision(10)) } : leaf,
  );
  const wanted = spell(short, String);
  if (value.kind === 'number' && !manner.usesAssert && (isClose || value.value === 0)) {
    const tolerance = value.isFloat ? manner.tolerance : Math.min(manner.tolerance, WHOLE_TOLERANCE);
    // It allows half a unit in the last of so many digits.
    const digits = Math.ceil(-Math.log10(2 * tolerance * Math.max(1, Math.abs(value.value))));
    return `expect(${code}).toBeCloseTo(${wanted}${isClose ? `, ${digits + 0}` : ''});`;
  }
  const isUnordered = manner.ignoresOrder && terms.some((term) => term.kind === 'list' && term.items.length > 1);
  const [actual, other] = isUnordered ? [`inAnyOrder(${code})`, `inAnyOrder(${wanted})`] : [code, wanted];
  if (isClose) return `${manner.usesAssert ? 'assert' : 'expect'}Close(${actual}, ${other});`;
  if (isUnordered) return deepEqual(actual, other, manner);
  return equal(numbers.includes(0) ? `withoutMinusZero(${code})` : code, value, manner);
}

function equal(actual: string, value: Term, manner: Manner): string {
  const wanted = spell(value, String);
  if (!['none', 'bool', 'number', 'text'].includes(value.kind)) return deepEqual(actual, wanted, manner);
  return manner.usesAssert ? `assert.strictEqual(${actual}, ${wanted});` : `expect(${actual}).toBe(${wanted});`;
}

function deepEqual(actual: string, wanted: string, { usesAssert }: Pick<Manner, 'usesAssert'>): string {
  return usesAssert ? `assert.deepStrictEqual(${actual}, ${wanted});` : `expect(${actual}).toEqual(${wanted});`;
}

/** The functions that `body` calls and that no runner has, in TypeScript. */
export function supportFor(
  body: string,
  manner: Pick<Manner, 'usesAssert' | 'tolerance'>,
  usesStdout: boolean,
): string[] {
  const close = `${manner.usesAssert ? 'assert' : 'expect'}Close`;
  const whole = Math.min(manner.tolerance, WHOLE_TOLERANCE);
  const tolerance =
    whole === manner.tolerance ? whole : `(Number.isInteger(expected) ? ${whole} : ${manner.tolerance})`;
  const functions = {
    withoutMinusZero: `// A right program may give -0 for 0.
function withoutMinusZero(value: any): any {
  if (Array.isArray(value)) return value.map(withoutMinusZero);
  if (value instanceof Map) return new Map(withoutMinusZero(Array.from(value)));
  if (value?.constructor === Object) return Object.fromEntries(withoutMinusZero(Object.entries(value)));
  return value === 0 ? 0 : value;
}`,
    inAnyOrder: `function inAnyOrder(value: any): any {
  const byText = (a: any, b: any) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  const entries = (pairs: any) => pairs.map(([key, item]: any) => [key, inAnyOrder(item)]).sort(byText);
  if (Array.isArray(value)) return value.map(inAnyOrder).sort(byText);
  if (value instanceof Map) return new Map(entries(Array.from(value)));
  if (value?.constructor === Object) return Object.fromEntries(entries(Object.entries(value)));
  return value === 0 ? 0 : value;
}`,
    [close]: `// Numbers may differ in their last digits.
function ${close}(actual: any, expected: any) {
  if (typeof actual === "number" && Number.isFinite(expected)) {
    const isClose = Math.abs(actual - expected) <= ${tolerance} * Math.max(1, Math.abs(expected));
    ${deepEqual('isClose ? expected : actual', 'expected', manner)}
  } else if (actual instanceof Map && expected instanceof Map) {
    ${close}(Object.fromEntries(actual), Object.fromEntries(expected));
  } else if (actual && (Array.isArray(expected) || expected?.constructor === Object)) {
    ${deepEqual('Object.keys(actual).sort()', 'Object.keys(expected).sort()', manner)}
    for (const key of Object.keys(expected)) ${close}(actual[key], expected[key]);
  } else {
    ${deepEqual('actual', 'expected', manner)}
  }
}`,
    printedBy: printedBy(usesStdout),
  };
  return Object.entries(functions).flatMap(([name, code]) => (body.includes(`${name}(`) ? code : []));
}

function printedBy(usesStdout: boolean): string {
  const code = `async function printedBy(action: any) {
  const { log, info } = console;
  const { write } = process.stdout;
  const parts: any = [];
  console.log = console.info = (...values) => parts.push(values.map(String).join(" "), "\\n");
  process.stdout.write = (text: any) => parts.push(text) > 0;
  try {
    await action();
  } finally {
    Object.assign(console, { log, info });
    process.stdout.write = write;
  }
  return parts.join("").trim();
}`;
  return usesStdout ? code : code.replace(/.*process\.stdout.*\n/g, '');
}
