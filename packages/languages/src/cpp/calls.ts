import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { findTool } from '../core/machine/host-tools.ts';
import { type CallDriver, type CodePart, joinParts, type Task, writeTasks } from '../core/probe/driver.ts';
import { scalarLiteral, type Value } from '../core/probe/observation.ts';
import type { PreparedFramework, Testable } from '../core/suite/framework.ts';
import { notBuilt } from '../core/suite/report.ts';
import { TestBuilder } from './build.ts';
import { CXX, compileFlags } from './compiler.ts';
import { runRecorded } from './run.ts';
import { includesOf, isCompiled, isHeader, withoutCommentText } from './sources.ts';

/** Tests with this file record themselves, so the probe works whichever frameworks the machine has. */
export const PROBE_FILE = 'exgen_calls_test.cpp';
const CALLS_FILE = 'exgen_calls.hpp';
const FRAMEWORK_FILE = /(^|\/)(catch(_amalgamated)?|doctest)\.\w+$/;

export const calls: CallDriver = {
  framework: 'catch2',
  construct: (type) => `${type}()`,
  literal,
  tests: (own) =>
    new Map([...[...own].filter(([path]) => !isCompiled(path) && !FRAMEWORK_FILE.test(path)), ...probeFiles()]),
  write(sequences, program) {
    const included = filesToInclude(program);
    const code = included.map((path) => withoutCommentText(textOf(program, path))).join('\n');
    const headers = [...program.keys()].filter(isHeader).map((path) => withoutCommentText(textOf(program, path)));
    const namespaces = new Set([code, ...headers].join('\n').match(/(?<=^namespace )[\w:]+(?=\s*\{)/gm));
    return joinParts(CALLS_FILE, [
      ['#define main program_main'],
      ...included.map((path): CodePart => [`#include ${JSON.stringify(path)}`]),
      ['#undef main\nvoid exgen_calls() {'],
      // Statements leave them out.
      ...['std', ...namespaces].map((name): CodePart => [`using namespace ${name};`]),
      ...sequences.flatMap((tasks): CodePart[] => [
        ...writeTasks(tasks, writeCall),
        [
          tasks
            .filter(declaresName)
            .map(() => CATCH)
            .join(' '),
        ],
      ]),
      ['}'],
    ]);
  },
};

const CATCH = '} catch (...) { exgen::end_with_error(); }';

export async function prepareProbe({ tests }: Testable): Promise<PreparedFramework> {
  const compiler = await findTool(CXX);
  const plan = { compiler, standard: '-std=gnu++20', flags: compileFlags(compiler), linked: [], tests };
  const builder = new TestBuilder({ ...plan, isVendored: () => false, programs: [[PROBE_FILE]] });
  const probe = Object.fromEntries([...probeFiles().keys()].map((path) => [path, textOf(tests, path)]));
  const passes = 'void exgen_calls() { exgen::begin(0); exgen::test.end(false, false); }\n';
  return {
    mounts: compiler.mounts,
    sample: () => ({ solution: { [CALLS_FILE]: passes }, tests: probe }),
    async run(sandbox, variant, allowance) {
      const built = await builder.build(sandbox, variant.files);
      return 'errors' in built ? notBuilt(built.errors) : runRecorded(sandbox, built.made, [], variant, allowance);
    },
  };
}

function probeFiles(): Tree {
  const read = (path: string): Uint8Array => readFileSync(join(import.meta.dirname, path));
  return new Map([
    [PROBE_FILE, read('probe/main.cpp')],
    ['exgen_probe.hpp', read('probe/calls.hpp')],
    ['exgen_recorder.hpp', read('runner/recorder.hpp')],
  ]);
}

/** One source is included whole, since its functions may have no header. A header may have no guard, so none comes twice. */
function filesToInclude(program: Tree): string[] {
  const paths = [...program.keys()].filter((path) => !FRAMEWORK_FILE.test(path));
  const [sources, headers] = [paths.filter(isCompiled), paths.filter(isHeader)];
  const chosen = sources.length > 1 && headers.length > 0 ? headers : [...headers, ...sources];
  const included = new Set(chosen.flatMap((path) => includesOf(textOf(program, path))).map((path) => basename(path)));
  return chosen.filter((path) => !included.has(basename(path)));
}

function declaresName({ statement }: Task): boolean {
  return statement.declares.length > 0;
}

/** The block of a call that declares a name stays open to the end of its sequence. */
function writeCall(task: Task, isNew: boolean): string {
  const { kind, code } = task.statement;
  const body =
    kind === 'expression' && task.wantsValue
      ? `exgen::end_with([&] { return (${code}); });`
      : `${kind === 'import' || kind === 'definition' ? '' : `${kind === 'assignment' && isNew ? 'auto ' : ''}${code};`} exgen::end();`;
  return `try { exgen::begin(${task.id}); ${body} ${declaresName(task) ? '' : CATCH}`;
}

function literal(value: Value, type: string): string | undefined {
  if (value.kind !== 'list' && value.kind !== 'set') return scalarLiteral(value, type);
  const items = value.items.map((item) => literal(item, /<(.*)>/.exec(type)?.[1] ?? ''));
  return items.includes(undefined) ? undefined : `{${items.join(', ')}}`;
}
