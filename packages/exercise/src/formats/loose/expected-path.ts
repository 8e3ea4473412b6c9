import { basename, dirname, extname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';

interface File {
  path: string;
  text: string;
}

/** For each language: the paths by which a test file asks for the program. */
const IMPORTS: Record<string, (test: File, program: File) => string[]> = {
  python: pythonImports,
  javascript: scriptImports,
  typescript: scriptImports,
  c: ({ path, text }) =>
    [...text.matchAll(/#include\s+"([^"]+\.c)"/g)].map(([, name = '']) => join(dirname(path), name)),
};

/**
 * The path under which the tests look for a program that is one file, where they show it. Tests import `calc`, say,
 * while the files were handed over as `solution.py` and `starter.py`. `others` are files that the program is not.
 */
export function expectedPath(program: File, tests: Tree, others: readonly string[]): string | undefined {
  const language = detectLanguage([program.path]) ?? '';
  if (language === 'java') {
    const type = publicType(program.text);
    const isUsed = (name: string): boolean =>
      name !== '' && tests.keys().some((path) => new RegExp(`\\b${name}\\b`).test(textOf(tests, path)));
    const used = type && [type, type.replace(/(Solution|Reference|Starter|Template)$/, '')].find(isUsed);
    return used && `${used}.java`;
  }
  const stem = (path: string): string => path.replace(/\.\w+$/, '');
  const files = [...tests.keys()].map((path) => ({ path, text: textOf(tests, path) }));
  // A makefile, or a test that starts the program, names its file outright.
  const mention = new RegExp(`(?<![\\w./*%$)-])\\w[\\w/-]*${RegExp.escape(extname(program.path))}\\b`, 'g');
  const named = ({ path, text }: File): string[] =>
    /makefile$/i.test(path) || /subprocess|child_process/.test(text) ? (text.match(mention) ?? []) : [];
  const isOther = (path: string): boolean =>
    others.some((other) => detectLanguage([other]) && stem(other) === stem(path));
  const paths = [...files.flatMap((file) => IMPORTS[language]?.(file, program) ?? []), ...files.flatMap(named)];
  const candidates = paths.filter((path) => basename(path) !== 'unity.c' && !isOther(path));
  return candidates.find((path) => basename(path) === basename(program.path)) ?? candidates[0];
}

export function publicType(java: string): string | undefined {
  return /^public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)/m.exec(java)?.[1];
}

/** The modules from which the test takes a name that the program defines. */
function pythonImports({ text }: File, program: File): string[] {
  const defines = (name: string): boolean =>
    new RegExp(`^(async def|def|class) ${name}\\b|^${name}\\s*[:=]`, 'm').test(program.text);
  const memberUses = (alias: string): string[] =>
    [...text.matchAll(new RegExp(`\\b${RegExp.escape(alias)}\\.(\\w+)`, 'g'))].map(([, name = '']) => name);
  const from = [...text.matchAll(/^[ \t]*from ([\w.]+) import (\([^)]*\)|.*)/gm)].filter(
    ([, , names = '']) => names.trim() === '*' || names.match(/\w+/g)?.some(defines),
  );
  // Every second program has a `main`, and so have unittest and pytest.
  const whole = [...text.matchAll(/^[ \t]*import ([\w.]+)(?: as (\w+))?/gm)].filter(([, module = '', alias = module]) =>
    memberUses(alias).some((name) => defines(name) && !['unittest', 'pytest'].includes(module)),
  );
  return [...from, ...whole].map(([, module = '']) => `${module.replace(/^\.+/, '').replaceAll('.', '/')}.py`);
}

function scriptImports({ path, text }: File, program: File): string[] {
  const extension = extname(program.path);
  // TypeScript imports `./a.js` and means `./a.ts`.
  const asFile = (name: string): string =>
    /\.[cm]?js$/.test(name) && /js$/.test(extension) ? name : name.replace(/\.[cm]?[jt]s$/, '') + extension;
  return [...text.matchAll(/(?:from|require\(|import\()\s*['"](\.\.?\/[^'"]+)['"]/g)]
    .filter(([, name = '']) => !name.endsWith('.json'))
    .map(([, name = '']) => join(dirname(path), asFile(name)));
}
