import { tree } from '@exgen/testing/files';
import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRequirements } from './packages.ts';

const forAll = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });

test('no line of requirements.txt can give pip an option, a path or a URL', async () => {
  await forAll(textsOf('numpy¦==¦>=¦!¦1.0¦,¦[¦]¦;¦-r¦--index-url¦ @ ¦./¦a.whl¦#¦://'), (text) => {
    const lines = readRequirements({ solution: tree({}), tests: tree({ 'requirements.txt': `${text}\nsix>=1, <2` }) });
    expect(lines).toContain('six>=1, <2');
    expect(lines.filter((each) => /^\W|[/@:]|\.whl\b/.test(each))).toEqual([]);
  });
});
