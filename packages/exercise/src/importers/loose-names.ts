import { basename, dirname, extname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';

/**
 * The path under which the tests look for a program that is one file, where they show it. Tests import `calc`, say,
 * while the files were handed over as `solution.py` and `starter.py`.
 */
export function expectedPath(
  language: string,
  program: { path: string; text: string },
  tests: Tree,
  others: readonly string[],
): string | undefined {
  const sources = [...tests.keys()].map((path) => ({ path, text: textOf(tests, path) }));
  const defines = (name: string): boolean =>
    new RegExp(`^(async def|def|class) ${name}\\b|^${name}\\s*[:=]`, 'm').test(program.text);
  const isFree = (path: string): boolean =>
    !others.some((other) => other.replace(/\.\w+$/, '') === path.replace(/\.\w+$/, ''));
  if (language === 'java') {
    const type = /^public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)/m.exec(program.text)?.[1];
    return type && `${type}.java`;
  }
  const imported = sources.flatMap(({ path, text }) => {
    if (language === 'python') {
      const from = [...text.matchAll(/^\s*from ([\w.]+) import (\([^)]*\)|.*)/gm)].filter(
        ([, , names = '']) => names.trim() === '*' || names.match(/\w+/g)?.some(defines),
      );
      const whole = [...text.matchAll(/^\s*import ([\w.]+)(?: as (\w+))?/gm)].filter(
        ([, module = '', alias = module]) =>
          [...text.matchAll(new RegExp(`\\b${RegExp.escape(alias)}\\.(\\w+)`, 'g'))].some(
            ([, name = '']) => name !== 'main' && defines(name),
          ),
      );
      return [...from, ...whole].map(([, module = '']) => `${module.replace(/^\.+/, '').replaceAll('.', '/')}.py`);
    }
    const pattern =
      language === 'c' ? /#include\s+"([^"]+\.c)"/g : /(?:from|require\(|import\()\s*['"](\.\.?\/[^'"]+)['"]/g;
    const ownExtension = (name: string): string =>
      /\.([cm]?js|c)$/.test(name) && language !== 'typescript'
        ? name
        : `${name.replace(/\.[cm]?[jt]s$/, '')}${extname(program.path)}`;
    return [...text.matchAll(pattern)]
      .filter(([, name = '']) => !name.endsWith('.json'))
      .map(([, name = '']) => join(dirname(path), ownExtension(name)));
  });
  const candidates = imported.filter((path) => isFree(path) && !path.startsWith('..'));
  return candidates.find((path) => basename(path) === basename(program.path)) ?? candidates[0];
}
