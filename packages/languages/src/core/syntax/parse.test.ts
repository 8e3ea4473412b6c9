import { extname } from 'node:path';
import { tree } from '@exgen/testing/files';
import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as syntax from '../../index.ts';
import { shapeReader } from '../../java/builds.ts';
import { unfocus } from '../../javascript/syntax/tests.ts';
import { mayShowHashes } from '../../python/syntax/hashes.ts';
import { withSyntax } from './queries.ts';

const SHARED = '(¦)¦[¦]¦,¦.¦a¦f¦test_a¦1¦"a"¦"¦ + ¦ < ¦ = ¦return ¦if ¦while ';
const BRACED = `${SHARED}¦{¦}¦;¦/*¦*/¦//¦ ? a : `;
const PIECES = {
  'a.py': `${SHARED}¦def f(a):\n  ¦class A:\n  ¦\n  ¦:¦lambda ¦import ¦from ¦@¦#¦"""¦self.¦*`,
  'a.ts': `${BRACED}¦function f(a) {¦class A {¦const ¦=>¦export ¦import ¦test.only(¦\`¦: number¦this.`,
  'A.java': `${BRACED}¦class A {¦int f(int a) {¦@Test ¦private ¦new ¦record ¦->¦int ¦...`,
  'a.c': `${BRACED}¦int f(int a) {¦void test_a(void) {¦static ¦struct ¦typedef ¦*¦int ¦\n#define ¦constructor g() { a; }`,
};

async function readEveryWay(path, text) {
  await syntax.constructsIn(new Map([[path, text]]));
  await syntax.parseStatements(extname(path), text);
  await withSyntax(path, text, (language, root) => [language.entryPoint?.(root), mayShowHashes(root, new Set())]);
  await shapeReader()(tree({ [path]: text }));
  for (const read of [syntax.readSymbols, syntax.readApi, syntax.declaredTests]) await read(path, text);
  for (const kind of syntax.REWRITES) await syntax.rewrite(path, text, kind, () => true);
  return { ...(await syntax.readOutline(path, text)), ...(await syntax.findMutations(path, text)) };
}

test.for(Object.entries(PIECES))(
  '%s: any text is read, and its tokens and mutants lie in it',
  async ([path, pieces]) => {
    const property = fc.asyncProperty(textsOf(pieces, { mostRepeats: 10 }), async (text) => {
      const { tokens, mutants } = await readEveryWay(path, text);
      expect(tokens.filter((token) => text.slice(token.start, token.end) !== token.text)).toEqual([]);
      expect(mutants.filter((mutant) => syntax.applyEdits(text, [mutant]) === text)).toEqual([]);
      const unfocused = syntax.applyEdits(text, await withSyntax(path, text, (_, root) => unfocus(root)));
      expect(unfocused.split('\n')).toHaveLength(text.split('\n').length);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  },
);

test.for([
  ['brackets', `${'('.repeat(4000)}a + a${')'.repeat(4000)}`, 1],
  ['a sum', `a${' + a'.repeat(4000)}`, 4000],
  ['a sum that starts with text', `"a"${' + a'.repeat(4000)}`, 0],
])('%s thousands deep: the operators are found', async ([, expression, operators]) => {
  const text = `def f(a):\n  return ${expression}\n`;
  const { mutants } = await syntax.findMutations('a.py', text);
  expect(mutants.filter(({ kind }) => kind === 'operator')).toHaveLength(operators);
  expect(await syntax.syntaxDepth('a.py', text)).toBeGreaterThan(4000);
});
