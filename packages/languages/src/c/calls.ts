import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withExtensions } from '../core/io/program.ts';
import { type CallDriver, type CodePart, joinParts, type Task, writeTasks } from '../core/probe/driver.ts';
import { scalarLiteral, type Value } from '../core/probe/observation.ts';

export const calls: CallDriver = {
  framework: 'unity',
  numbersAreBooleans: true,
  literal,
  tests(own) {
    const kept = [...own].filter(([path]) => !path.endsWith('.c') && !/^unity/.test(basename(path)));
    const runner = (name: string): Uint8Array => readFileSync(join(import.meta.dirname, 'probe', name));
    return new Map(kept).set('test_exgen_calls.c', runner('calls.c')).set('exgen_calls.h', runner('exgen_calls.h'));
  },
  write(sequences, program) {
    const [sources = [], headers = []] = ['.c', '.h'].map((ending) => [...withExtensions(program, [ending]).keys()]);
    // One source is included whole, since its functions may have no header.
    const included = sources.length > 1 && headers.length > 0 ? headers : sources.length > 0 ? sources : headers;
    return joinParts('exgen_calls.c', [
      ...[...included, 'exgen_calls.h'].map((path): CodePart => [`#include ${JSON.stringify(path)}`]),
      ['void exgen_calls(void) {'],
      ...sequences.flatMap((tasks): CodePart[] => [...writeTasks(tasks, writeCall), ['}'.repeat(tasks.length)]]),
      ['}'],
    ]);
  },
};

/** Each call opens a block, in which a variable may be declared again. */
function writeCall({ id, wantsValue, items = -1, statement: { kind, code } }: Task, isNew: boolean): string {
  const observed = (body: string): string => `{ exgen_begin(${id}); ${body}; exgen_end();`;
  if (kind === 'import') return observed('');
  if (kind === 'expression' && wantsValue)
    return observed(`__auto_type exgen_value = (${code}); EXGEN_GAVE(exgen_value, ${items})`);
  return observed(kind === 'assignment' && isNew ? `__auto_type ${code}` : code);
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
