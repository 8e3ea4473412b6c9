import { dirname, join } from 'node:path';
import { isMakefile } from './names.ts';
import { type Piece, textIn } from './piece.ts';

/** The paths by which a file names others from its own folder, such as `../lib/a` or `./b.js`. */
export function relativePaths(piece: Piece): string[] {
  const text = textIn(piece);
  if (isMakefile(piece.path)) return text.replace(/#.*/g, '').match(/(?<![\w./)])\.\.\/[\w./-]*\w/g) ?? [];
  const quoted = quotedWords(piece).map((word) => word.replace(/^<rootDir>\//, './'));
  const included = [...text.matchAll(/#\s*include\s+"([^"]+)"/g)].map(([, name = '']) => name);
  return [...quoted.filter((word) => /^\.\.?\/.*\w/.test(word)), ...included];
}

/** The modules that a Python file may import, as paths. Those of a relative import start with a dot. */
export function pythonModules(piece: Piece): string[] {
  if (!piece.path.endsWith('.py')) return [];
  const text = textIn(piece).replace(/\\\n/g, ' ');
  const from = [...text.matchAll(/^[ \t]*from (\.*)([\w.]*) import (\([^)]*\)|.*)/gm)].flatMap(
    ([, dots = '', module = '', names = '']) => {
      const start = dots ? `./${'../'.repeat(dots.length - 1)}` : '';
      const members = (names.replace(/#.*|\bas \w+/g, '').match(/\w+/g) ?? []).map((name) =>
        module ? `${module}.${name}` : name,
      );
      return [module, ...members].filter(Boolean).map((each) => start + each.replaceAll('.', '/'));
    },
  );
  const whole = [
    ...text.matchAll(
      /^[ \t]*import ([\w., ]+)|(?:import_module|importorskip)\(["']([\w.]+)["']|^pytest_plugins\s*=(.*)/gm,
    ),
  ].flatMap(([, ...names]) => (names.find(Boolean) ?? '').replace(/\bas \w+/g, '').match(/[\w.]+/g) ?? []);
  return [...from, ...whole.map((module) => module.replaceAll('.', '/'))];
}

/** What a test loads, by its path from the top of the sandbox. An extension may be left out. */
export function loadedPaths(test: Piece): string[] {
  const fromHere = (path: string): string => join(dirname(test.path), path);
  if (isMakefile(test.path)) return (textIn(test).match(/(?<![\w./)%*-])[\w.][\w./-]*\.c\b/g) ?? []).map(fromHere);
  if (test.path.endsWith('.py'))
    return pythonModules(test).map((path) => (path.startsWith('.') ? fromHere(path) : path));
  // A compiler finds a bare header in any folder.
  return relativePaths(test).flatMap((path) => (/^[^/]*\.h(pp)?$/.test(path) ? [] : fromHere(path)));
}

/** The short texts in quotes, which may be the names of files. */
export function quotedWords(piece: Piece): string[] {
  return [...textIn(piece).matchAll(/(["'`])([\w./<>@-]{1,200})\1/g)].map(([, , word = '']) => word);
}
