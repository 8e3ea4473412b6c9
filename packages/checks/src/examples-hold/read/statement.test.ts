import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { STATEMENTS } from '../../fixtures/statements.ts';
import { readBlocks } from '../../statement/blocks.ts';
import { callInferrer } from './inferred.ts';
import { readSamples } from './samples.ts';
import { readExamples } from './statement.ts';

const FIRST = '# Double\n\n`double(7)` returns `14`.\n\n';

test.for(['#', '//'])(
  'with %s for comments, no text hides an example before it, or has one outside its lines',
  async (lineComment) => {
    const callables = [{ name: 'double', parameters: [{ name: 'n', type: 'int[]' }], givesValue: true }];
    const solution = { lineComment, callables, names: new Set(['double']), source: '' };
    const property = fc.asyncProperty(STATEMENTS, async (rest) => {
      const statement = FIRST + rest;
      const blocks = await readBlocks(statement);
      const entries = readExamples(blocks, solution, callInferrer(solution, statement, [])).flatMap(
        (each) => each.entries,
      );
      expect(entries[0]).toMatchObject({ line: 3, code: 'double(7)', claim: { text: '14' } });
      for (const { line } of [...entries, ...readSamples(blocks)])
        expect(line).toSatisfy((number) => number >= 1 && number <= statement.split('\n').length);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  },
);
