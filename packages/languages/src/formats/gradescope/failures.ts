import { type Tree, textOf } from '@exgen/files';
import type { Testable } from '../../core/suite/framework.ts';
import { detectLanguage } from '../../lookup.ts';

type Place = { file: string; line: number };

const FRAME = /File "([^"\n]+)", line (\d+)|^([^\s:]+):(\d+):(?:\d+:)? (?:fatal )?error/gm;
const NO_COMMAND = /(?:^|: )([a-z][\w+.-]*): (?:command )?not found|^make: ([\w+.-]+): No such file/m;
const NO_FILE_OR_MODULE =
  /No such file or directory: '([\w+-]+)'|No module named '?(\w+)|fatal error: (\w+)\S*: No such file/;

/** The last line of the exercise that a traceback or a compiler names. */
export function placeOfFailure(output: string, work: Tree): Place | undefined {
  const places = [...output.matchAll(FRAME)].flatMap(([, traced, tracedLine, compiled, compiledLine]) => {
    const named = `/${(traced ?? compiled ?? '').replace(/^\.\//, '')}`;
    const file = work.keys().find((path) => named.endsWith(`/${path}`));
    return file ? { file, line: Number(tracedLine ?? compiledLine) } : [];
  });
  return places.at(-1);
}

/** results.json has only a test's name, which is its description or that of its function. */
export function placeOfTest(name: string, tests: Tree): Place | undefined {
  const method = /^(\w+) \(/.exec(name)?.[1];
  const needles = method ? [`def ${method}(`] : [`"${name}"`, `'${name}'`, `"""${name}`, ` ${name}\n`, `def ${name}(`];
  const sources = [...tests.keys()].filter((path) => detectLanguage([path]) || /\.sh$|^run_autograder$/.test(path));
  for (const needle of needles)
    for (const file of sources) {
      const text = textOf(tests, file);
      if (text.includes(needle)) return { file, line: text.slice(0, text.indexOf(needle)).split('\n').length };
    }
  return undefined;
}

/** What Gradescope's image or setup.sh would have installed, and this machine lacks. */
export function missingTool(message: string, { tests, solution }: Testable): string | undefined {
  const command = NO_COMMAND.exec(message)?.slice(1).find(Boolean);
  if (command) return `The autograder runs ${command}, which is not installed here. exgen does not run setup.sh.`;
  const name = NO_FILE_OR_MODULE.exec(message)?.slice(1).find(Boolean);
  const isOwn = [...solution.keys(), ...tests.keys()].some((path) => path.split(/[/.]/).includes(name ?? ''));
  const installed = [...tests.keys()].filter((path) => /^(setup\.sh|Dockerfile|requirements.*\.txt)$/.test(path));
  const isNamed = installed.some((path) =>
    textOf(tests, path)
      .toLowerCase()
      .replaceAll('-', '_')
      .includes(name?.toLowerCase().replaceAll('-', '_') ?? ''),
  );
  return name && !isOwn && isNamed
    ? `The autograder needs ${name}, which is not installed here. exgen does not run setup.sh.`
    : undefined;
}
