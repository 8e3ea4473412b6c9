// Runs the calls of the probe on a program. Each call is a test, which fails with what was observed.
import { test } from 'bun:test';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { format } from 'node:util';

type Names = Record<string, unknown>;

interface Task {
  id: number;
  code: string;
  declares: string[];
  isExpression: boolean;
  wantsValue: boolean;
  items?: number;
}

const [DEEPEST, MOST_ITEMS] = [8, 1000];
const AsyncFunction = (async () => {}).constructor as new (...source: string[]) => (scope: Names) => Promise<unknown>;
const plan: { files: string[]; sequences: Task[][] } = JSON.parse(readFileSync('exgen-calls.json', 'utf8'));
const transpiler = new Bun.Transpiler({ loader: 'ts', deadCodeElimination: false });

let printed = '';
console.log = console.info = (...values: unknown[]): void => {
  printed += `${format(...values)}\n`;
};
process.stdout.write = (text: unknown): boolean => {
  printed += text;
  return true;
};

const program: Names = {};
for (const file of plan.files) {
  const exported: Names = await import(resolve(file)).catch(() => ({}));
  const main = exported.default;
  Object.assign(program, typeof main === 'function' ? { [main.name]: main } : main, exported);
}
// Whatever file a call names, it means the program.
const whole = new Proxy(typeof program.default === 'function' ? program.default : program, {
  get: (target, name: string) => Reflect.get(Object.hasOwn(program, name) ? program : target, name),
});
const load = (name: string): unknown =>
  /^(?:node:|assert|util$)/.test(name) ? createRequire(import.meta.url)(name) : whole;

for (const tasks of plan.sequences) {
  const scope: Names = { True: true, False: false, None: null, require: load, ...program };
  for (const task of tasks)
    test(`task_${task.id}`, async () => {
      printed = '';
      const report = await run(task, scope).catch((error) => ({ error: describeError(error) }));
      // In ASCII, which the report of the tests cannot harm.
      const json = JSON.stringify({ ...report, printed }).replace(
        /[^ -~]/g,
        (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
      throw new Error(`observed ${task.id} ${json}`);
    });
}

async function run({ code, declares, isExpression, wantsValue, items }: Task, scope: Names): Promise<Names> {
  for (const name of declares) if (!Object.hasOwn(scope, name)) scope[name] = undefined;
  const source = transpiler.transformSync(isExpression ? `$given.value = (${code});` : code);
  const given: Names = {};
  await new AsyncFunction('$scope', `with ($scope) { ${source} }`)(Object.assign(scope, { $given: given }));
  const value = await given.value;
  if (!wantsValue) return {};
  return {
    value: describe(value instanceof Iterator && items !== undefined ? value.take(MOST_ITEMS).toArray() : value, 0),
  };
}

function describeError(error: unknown): Names {
  if (!(error instanceof Error))
    return {
      types: ['Error'],
      message: String(error),
      isOwn: !/^(?:BuildMessage|AggregateError)$/.test(error?.constructor?.name ?? ''),
    };
  const types = [error.name];
  for (let type = Object.getPrototypeOf(error); type; type = Object.getPrototypeOf(type))
    types.push(type.constructor.name);
  return { types, message: error.message, isOwn: plan.files.some((file) => error.stack?.includes(resolve(file))) };
}

function describe(value: unknown, depth: number): unknown {
  const each = (items: Iterable<unknown>, step = 1): unknown[] =>
    Iterator.from(items)
      .take(MOST_ITEMS)
      .map((item) => describe(item, depth + step))
      .toArray();
  if (value === undefined || value === null) return null;
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (typeof value === 'number' || typeof value === 'bigint') return { number: `${value}` };
  if (typeof value !== 'object' || depth >= DEEPEST) return { name: typeof value, texts: [], fields: [] };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return each(value as unknown[]);
  if (value instanceof Set) return { set: each(value) };
  if (value instanceof Map) return { map: [...value].map((pair) => each(pair)) };
  const name = value.constructor?.name ?? 'Object';
  const fields = Object.entries(value).map((pair) => each(pair, name === 'Object' ? 1 : 3));
  if (name === 'Object') return { map: fields };
  const texts =
    value instanceof Date ? [value.toJSON() ?? ''] : value.toString === Object.prototype.toString ? [] : [`${value}`];
  const isCollection = Symbol.iterator in value && !('next' in value);
  return { name, texts, fields, ...(isCollection && { items: each(value as unknown[]) }) };
}
