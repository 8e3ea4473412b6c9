import fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { inspect, stripVTControlCharacters } from 'node:util';

// Taken now, since a test may mock them.
const { openSync, writeSync, closeSync, existsSync } = fs;
const { stringify } = JSON;

export const ROOT = dirname(process.env.HOME ?? '');
export const WORK = join(ROOT, 'work');
/** The name for what fails in a file, but in none of its tests. */
const OUTSIDE = '(outside the tests)';

export interface Place {
  file?: string;
  line?: number;
}

/** Adds a line to the report that `readEvents` reads. */
export function emit(event: string, fields: object = {}): void {
  const report = openSync(join(ROOT, 'report/events.jsonl'), 'a');
  writeSync(report, `${stringify({ event, ...fields })}\n`);
  closeSync(report);
}

export function emitFailureOutside(file: string, error: unknown): void {
  const id = `${file}::${OUTSIDE}`;
  emit('declared', { id, file });
  emit('result', { id, status: 'failed', ...describeError(error) });
}

/** Jest and Vitest fail such a file. It never gets a result, and so does not pass here. */
export function emitEmpty(file: string): void {
  emit('declared', { id: `${file}::(it has no test)`, file });
}

/** Gives each test of a file its id. Tests of one name are numbered, so it must see them in the order of the source. */
export function testNamer(file: string): (names: string[]) => string {
  const seen = new Map<string, number>();
  return (names) => {
    const name = `${file}::${names.join(' > ')}`;
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    return number === 1 ? name : `${name} #${number}`;
  };
}

/** The error in words, at the innermost line that is the candidate's. */
export function describeError(error: unknown): Place & { message: string } {
  const { message, stack = '' } = Object(error);
  const trace = stripVTControlCharacters(`${stack}`);
  // For an error outside the tests, Jest leaves the message empty and puts it all into the stack.
  const stated = (typeof message === 'string' && message) || trace.replace(/\n(\s+at |[^@\n]*@\/).*/g, '').trim();
  const text = stripVTControlCharacters(stated || (typeof error === 'string' ? error : inspect(error))).slice(0, 4000);
  return { message: text, ...(compilerPlace(`${text}\n${trace}`) ?? framePlace(trace)) };
}

/** Bun writes some traces as `name@file:line:column`. */
export function framePlace(stack: string): Place | undefined {
  return ownPlace(
    stack.matchAll(/^(?:\s+at (?:.*?\()?(?:async )?|[^@\n]*@)(?:file:\/\/)?(\/.*?):(\d+)(?::\d+)?\)?$/gm),
  );
}

/** As Babel, V8, TypeScript, esbuild and Oxc name the line that they cannot read. */
function compilerPlace(text: string): Place | undefined {
  return ownPlace([
    ...text.matchAll(/^(?:\w*Error: )?(\/[^:\n]+): .*\((\d+):\d+\)$/gm),
    ...text.matchAll(/^(?:file:\/\/)?([^\s:][^:\n]*):(\d+)(?:$|:\d+(?: - error|: ERROR))/gm),
    ...text.matchAll(/─\[ ?([^:\n]+):(\d+):\d+ ?\]/g),
  ]);
}

function ownPlace(matches: Iterable<RegExpMatchArray>): Place | undefined {
  for (const [, path = '', line] of matches) {
    const file = relative(WORK, resolve(WORK, path));
    if (!/^\.\.|node_modules/.test(file) && existsSync(join(WORK, file))) return { file, line: Number(line) };
  }
  return undefined;
}
