import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeText } from '@exgen/files';
import { type CallDriver, joinLines, type Task } from '../core/probe/driver.ts';
import { scalarLiteral, type Value } from '../core/probe/observation.ts';

export const calls: CallDriver = {
  framework: 'unity',
  numbersAreBooleans: true,
  literal,
  tests(own) {
    const kept = [...own].filter(([path]) => !path.endsWith('.c') && !/^unity/.test(basename(path)));
    return new Map([
      ...kept,
      ['test_exgen_calls.c', runnerFile('calls.c')],
      ['exgen_calls.h', runnerFile('exgen_calls.h')],
    ]);
  },
  write(sequences, program) {
    const [sources = [], headers = []] = ['.c', '.h'].map((ending) =>
      [...program.keys()].filter((path) => path.endsWith(ending)),
    );
    // One source is included whole, since its functions may have no header.
    const included = sources.length > 1 && headers.length > 0 ? headers : sources.length > 0 ? sources : headers;
    const { text, owners } = joinLines([
      ...[...included, 'exgen_calls.h'].map((path): [string] => [`#include ${JSON.stringify(path)}`]),
      ['void exgen_calls(void) {'],
      ...sequences.flatMap(writeBlock),
      ['}'],
    ]);
    return { files: new Map([['exgen_calls.c', encodeText(text)]]), owners };
  },
};

/** Each call opens a block, in which a variable may be declared again. */
function writeBlock(tasks: Task[]): [string, number?][] {
  const declared = new Set<string>();
  const lines = tasks.map(({ id, wantsValue, items = -1, statement: { kind, code, declares } }): [string, number] => {
    const isNew = declares.some((name) => !declared.has(name));
    for (const name of declares) declared.add(name);
    const body =
      kind === 'import'
        ? ''
        : kind === 'expression' && wantsValue
          ? `__auto_type exgen_value = (${code}); EXGEN_GAVE(exgen_value, ${items})`
          : kind === 'assignment' && isNew
            ? `__auto_type ${code}`
            : code;
    return [`{ exgen_begin(${id}); ${body}; exgen_end();`, id];
  });
  return [...lines, ['}'.repeat(tasks.length)]];
}

function literal(value: Value, type: string): string | undefined {
  if (value.kind === 'none') return 'NULL';
  if (value.kind !== 'list' && value.kind !== 'set') return scalarLiteral(value, type);
  const element = type.endsWith('[]') ? type.slice(0, -2) : '';
  const items = value.items.map((item) => literal(item, element));
  return element && !items.includes(undefined)
    ? `(${element.replaceAll('[]', '*')}[]){${items.join(', ') || '0'}}`
    : undefined;
}

function runnerFile(name: string): Uint8Array {
  return readFileSync(join(import.meta.dirname, 'probe', name));
}
