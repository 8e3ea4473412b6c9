// Jest's transformer for an exercise that sets none up. It keeps every line where it is.
import { createRequire } from 'node:module';
import type { Transform } from 'sucrase';
import { splitExports } from './split-exports.ts';

const MODULE_SYNTAX = /(^|[;}]|\*\/)\s*(import(\s+[\w$]|\s*[{*'"])|export(\s+\w|\s*[{*]))/m;
/** Sucrase leaves these out, or as they are. */
const FULL_TYPESCRIPT = /^\s*((export\s+)?namespace\s+[\w.]+\s*\{|@\w)/m;
const FROM_GLOBALS = /\{[^{}]*\}(?=\s*(?:from\s*|=\s*require\()['"]@jest\/globals)/g;
/** Jest 30 dropped these names, which most tests still in use may have. */
const ALIASES: Record<string, string> = {
  toThrowError: 'toThrow',
  toBeCalled: 'toHaveBeenCalled',
  toBeCalledTimes: 'toHaveBeenCalledTimes',
  toBeCalledWith: 'toHaveBeenCalledWith',
  lastCalledWith: 'toHaveBeenLastCalledWith',
  nthCalledWith: 'toHaveBeenNthCalledWith',
  toReturn: 'toHaveReturned',
  toReturnTimes: 'toHaveReturnedTimes',
  toReturnWith: 'toHaveReturnedWith',
  lastReturnedWith: 'toHaveLastReturnedWith',
  nthReturnedWith: 'toHaveNthReturnedWith',
};
const ALIAS = new RegExp(
  `(?<=(?:\\)|\\.not|\\.rejects|\\.resolves)\\s*\\.)(${Object.keys(ALIASES).join('|')})(?=\\()`,
  'g',
);

export default { createTransformer };

function createTransformer({ sucrase }: { sucrase: string }): object {
  const { transform }: typeof import('sucrase') = createRequire(sucrase)(sucrase);
  const { parse }: typeof import('sucrase/dist/types/parser/index.d.ts') =
    createRequire(sucrase)('sucrase/dist/parser');
  return {
    process(source: string, filePath: string): { code: string } {
      const isModule = MODULE_SYNTAX.test(source);
      if (!isModule && filePath.includes('/node_modules/')) return { code: source };
      const isTypeScript = /\.[cm]?tsx?$/.test(filePath);
      const transforms: Transform[] = ['imports', 'jest'];
      if (isTypeScript) transforms.push('typescript');
      if (!/\.[cm]?ts$/.test(filePath)) transforms.push('jsx');
      let text = source;
      if (isTypeScript && FULL_TYPESCRIPT.test(text) && process.versions.bun)
        text = new Bun.Transpiler({ loader: filePath.endsWith('x') ? 'tsx' : 'ts' }).transformSync(text);
      // Sucrase hoists `jest.mock` only for the `jest` that every module is given.
      text = text.replace(FROM_GLOBALS, (names) => names.replace(/(?<=[{,]\s*)jest(\s*,|(?=\s*\}))/, ''));
      if (text.includes('expect')) text = text.replace(ALIAS, (name) => ALIASES[name] ?? name);
      try {
        if (/\bexport\s+(const|let|var)\b/.test(text))
          text = splitExports(text, parse(text, transforms.includes('jsx'), isTypeScript, false).tokens);
        const { code } = transform(text, {
          transforms,
          disableESTransforms: true,
          jsxRuntime: 'automatic',
          production: true,
        });
        const isStrict = isModule || /^(\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*['"]use strict/.test(source);
        return { code: isStrict ? code : code.replace('"use strict";', '') };
      } catch (error) {
        // Sucrase reads only strict code.
        if (!isModule && !isTypeScript && isValidScript(text)) return { code: text };
        throw new SyntaxError(`${filePath}: ${Object(error).message}`);
      }
    },
  };
}

function isValidScript(source: string): boolean {
  try {
    return !!new Function(source.replace(/^#!/, '//'));
  } catch {
    return false;
  }
}
