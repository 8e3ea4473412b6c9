import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { parse } from 'shell-quote';

export const [RUN, SETUP] = ['run_autograder', 'setup.sh'];
const [SOURCE, SUBMISSION] = ['/autograder/source', '/autograder/submission'];
const KEYWORDS = ['if', 'then', 'else', 'elif', 'do', '!', '{', 'exec', 'export', 'time'];
/** They set up no more than the tools and packages, which exgen finds or reports by itself. */
const ONLY_INSTALLS =
  /^(apt|apt-get|add-apt-repository|update-[\w-]+|dpkg|pip3?|python[\d.]*|set|echo|cd|chmod|dos2unix|fi|true)$/;

export interface Command {
  words: string[];
  /** The working folder. */
  folder: string;
}

/** A file of the submission, or a pattern for some. */
export interface Submitted {
  name: string;
  /** The folder to which it is copied, within the autograder's. */
  target?: string;
}

/** The simple commands of a script and of those that it starts. This is only to learn names: the script itself is run. */
export function readCommands(files: Tree, script: string): Command[] {
  const [commands, variables, seen]: [Command[], Record<string, string>, Set<string>] = [[], {}, new Set()];
  let folder = '/autograder';
  const visit = (path: string): void => {
    seen.add(path);
    for (const line of textOf(files, path).replaceAll('\\\n', ' ').split('\n'))
      for (const words of splitLine(line, variables)) {
        const [name = '', first = ''] = words;
        const [, variable, value = ''] = /^(\w+)=(.*)/.exec(name) ?? [];
        if (variable && words.length === 1) variables[variable] = value;
        else commands.push({ words: variable ? words.slice(1) : words, folder });
        if (name === 'cd') folder = resolve(folder, first);
        const started = relative(SOURCE, resolve(folder, /^(bash|sh|source|\.)$/.test(name) ? first : name));
        if (!seen.has(started) && (started.endsWith('.sh') || /^#!.*sh\b/.test(textOf(files, started)))) visit(started);
      }
  };
  visit(script);
  return commands;
}

function splitLine(line: string, variables: Record<string, string>): string[][] {
  const commands: string[][] = [[]];
  try {
    for (const entry of parse(line.replace(/\s\d(?=[<>])/g, ' '), (name) => variables[name] ?? '*')) {
      const word = typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : undefined;
      if (word === undefined)
        commands.push('op' in (entry as object) && /^[<>]/.test((entry as { op: string }).op) ? ['true'] : []);
      else if (commands.at(-1)?.length || !KEYWORDS.includes(word)) commands.at(-1)?.push(word);
    }
  } catch {
    // A substitution that only a shell can read.
  }
  return commands.filter(({ length }) => length > 0);
}

/** What the scripts copy from the submission, and what the tests look for there. */
export function submittedFiles(commands: readonly Command[], code: string): Submitted[] {
  const copied = commands.flatMap(({ words: [name = '', ...rest], folder }) => {
    const paths = rest.filter((word) => !word.startsWith('-')).map((word) => resolve(folder, word));
    const end = /^(cp|mv|ln|rsync)$/.test(name) ? paths.pop() : undefined;
    return paths
      .filter((path) => end && `${path}/`.startsWith(`${SUBMISSION}/`))
      .map((path) => {
        const target = relative(SOURCE, /\.\w+$/.test(basename(end ?? '')) ? dirname(end ?? '') : (end ?? ''));
        return { name: relative(SUBMISSION, path) || '*', target: target.startsWith('..') ? undefined : target };
      });
  });
  const lists = [...code.matchAll(/check_submitted_files\(\s*\[([^\]]*)\]/g)].map(([, list]) => list).join();
  const named = [
    ...lists.matchAll(/["']([^"']+)["']/g),
    ...code.matchAll(/\/autograder\/submission\/([\w./-]+\.\w+)/g),
  ];
  const others = [...new Set(named.map(([, name = '']) => join(name)))].filter(
    (name) => !copied.some((each) => each.name === name),
  );
  return [
    ...copied,
    ...others.map((name) => ({ name, target: copied.find((each) => each.name.includes('*'))?.target })),
  ];
}

/** The packages that the commands name to pip. Those of a requirements file are read from there. */
export function installedPackages(commands: readonly Command[]): string[] {
  return commands.flatMap(({ words }) => {
    const at = words.findIndex((word, place) => word === 'install' && /^pip[\d.]*$/.test(words[place - 1] ?? ''));
    return at < 0
      ? []
      : words.slice(at + 1).filter((word) => /^\w[^/]*$/.test(word) && !/^(pip|setuptools|wheel)$|\.txt$/.test(word));
  });
}

/** The first command of setup.sh that does more than install. */
export function otherSetup(commands: readonly Command[]): string | undefined {
  const runsScript = (words: string[]): boolean => /^python/.test(words[0] ?? '') && !words.includes('pip');
  return commands
    .find(({ words }) => runsScript(words) || !ONLY_INSTALLS.test(words[words[0] === 'sudo' ? 1 : 0] ?? ''))
    ?.words.join(' ');
}
