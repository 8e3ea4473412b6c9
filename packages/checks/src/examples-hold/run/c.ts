import { basename } from 'node:path';
import { encodeText } from '@exgen/files';
import { type Driver, joinLines, runnerFile, type Task } from './driver.ts';

export const c: Driver = {
  framework: 'unity',
  tests(own) {
    const kept = [...own].filter(([path]) => !path.endsWith('.c') && !/^unity/.test(basename(path)));
    return new Map([...kept, ['test_exgen_examples.c', runnerFile('examples.c')[1]], runnerFile('exgen_examples.h')]);
  },
  write(examples, solution) {
    const [sources = [], headers = []] = ['.c', '.h'].map((ending) =>
      [...solution.keys()].filter((path) => path.endsWith(ending)),
    );
    // One source is included whole, since its functions may have no header.
    const included = sources.length > 1 && headers.length > 0 ? headers : sources.length > 0 ? sources : headers;
    const { text, owners } = joinLines([
      ...[...included, 'exgen_examples.h'].map((path): [string] => [`#include ${JSON.stringify(path)}`]),
      ['void exgen_examples(void) {'],
      ...examples.flatMap(blockOf),
      ['}'],
    ]);
    return { files: new Map([['exgen_examples.c', encodeText(text)]]), owners };
  },
};

/** Each statement opens a block, in which a variable may be declared again. */
function blockOf(tasks: Task[]): [string, number?][] {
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
