import { join } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { keepJsonExact } from './exact.ts';
import { loadDataset, readHiddenTests } from './index.ts';

const SEEDED = { seed: 1, numRuns: 50 };

test('cases read back from every format', async () => {
  const folder = scratch();
  const text = fc.string({ unit: fc.constantFrom(...'a01e.,;:"#*&- é\n') }).map((each) => each.trim() || 'x');
  const row = fc.record({ id: fc.stringMatching(/^[01][01e.]{0,3}$/), brief: text, note: text });
  await fc.assert(
    fc.property(fc.uniqueArray(row, { minLength: 1, selector: ({ id }) => id }), (cases) => {
      const files = {
        'd.yaml': toYaml({ cases }).replace(/ id: "(.*)"$/gm, ' id: $1'),
        'd.json': JSON.stringify(cases),
        'd.jsonl': cases.map((each) => JSON.stringify(each)).join('\n'),
        'd.csv': stringify(cases, { header: true, delimiter: ';' }),
      };
      write(folder, files);
      for (const name of Object.keys(files))
        expect(loadDataset({ path: join(folder, name) }, [])?.cases).toEqual(cases);
    }),
    SEEDED,
  );
});

test('a row of any shape is a case, or a mistake on its line', async () => {
  const folder = scratch();
  const keys = 'task_id tags labels labels.a demands.uses tests messages test_list code checker __proto__'.split(' ');
  let accepted = 0;
  const more = fc.dictionary(fc.constantFrom('id', 'brief', ...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
  await fc.assert(
    fc.property(more, fc.constantFrom('exercise', 'solution'), fc.boolean(), (fields, task, needsTests) => {
      write(folder, { 'd.jsonl': `\n${JSON.stringify({ id: 'a', brief: 'b', ...fields })}` });
      const problems = [];
      const dataset = loadDataset({ path: join(folder, 'd.jsonl') }, problems, {
        task,
        needsTests,
        needsEveryRow: true,
      });
      if (dataset) expect(dataset.cases).toMatchObject([{ id: expect.any(String), brief: expect.any(String) }]);
      accepted += dataset ? 1 : 0;
      expect([...new Set(problems.map(({ line }) => line))]).toEqual(dataset ? [] : [2]);
    }),
    { ...SEEDED, numRuns: 200 },
  );
  expect(accepted).toBeGreaterThan(50);
});

test('tests of any shape are read, or refused in words', async () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 1, maxLength: 2 });
  const tests = fc.record({ inputs: list, outputs: list, fn_name: fc.constantFrom(null, 'f', 1) });
  const end = (fields) => {
    try {
      return readHiddenTests(fields).tests.length;
    } catch (error) {
      return error instanceof ExgenError ? 'refused' : error;
    }
  };
  await fc.assert(
    fc.property(tests, (tests) => {
      const isValidStdin = tests.fn_name === null && tests.inputs.length === tests.outputs.length;
      expect([tests.inputs.length, ...(isValidStdin ? [] : ['refused'])]).toContain(end({ tests }));
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test('numbers in tests outlast JSON as they were written, and lines stay where they were', async () => {
  const number = fc.stringMatching(/^-?[1-9]\d{0,24}(\.\d{1,3})?$/);
  await fc.assert(
    fc.property(number, number, (input, output) => {
      const exact = keepJsonExact(`{"tests": {"inputs": [${input}],\n"outputs": [${output}]},\n"id": 1}`, {
        objects: ['tests'],
        texts: [],
      });
      expect(readHiddenTests(JSON.parse(exact)).tests).toEqual([{ input, output }]);
      expect(exact.split('\n')[2]).toBe('"id": 1}');
    }),
    SEEDED,
  );
});
