import { type Tree, textOf } from '@exgen/files';

const PYTHON_2_SHEBANG = /^#!.*python2/;
const PRINT_STATEMENT = /^[ \t]*print +(?!(?:if|or|and|is|in)\b)[\w'"]/m;
const LONG_STRING = /("""|''')[\s\S]*?\1/g;

/** Old packages have Python 2 without a shebang. A line of a docstring that starts with "print" is not that. */
export function isPython2(files: Tree): boolean {
  return files.keys().some((path) => {
    const text = path.endsWith('.py') ? textOf(files, path) : '';
    return (
      path.endsWith('.py2') || PYTHON_2_SHEBANG.test(text) || PRINT_STATEMENT.test(text.replace(LONG_STRING, '""'))
    );
  });
}

/** The name by which exgen knows the language of a file. */
export function usualName(path: string): string {
  return path.replace(/\.py3$/, '.py');
}

export function withUsualNames(files: Tree): Tree {
  return new Map([...files].map(([path, content]) => [files.has(usualName(path)) ? path : usualName(path), content]));
}
