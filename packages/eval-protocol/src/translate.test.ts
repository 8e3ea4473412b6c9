// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Hydra's interpolations look like JavaScript's.
import { join } from 'node:path';
import { textOf } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { damaged } from '@exgen/testing/damaged';
import { scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { translate } from './translate.ts';

const CONFIG =
  'dataset:\n  path_or_name: rows é.jsonl\nsystem_prompt: |\n  Sé breve.\n  Gracias.\ngeneration:\n  enabled: false\n';
const ROW = {
  id: 'crème',
  user_query: 'Double “it”.',
  ground_truth_for_eval: { inputs: ['1'], outputs: ['2'] },
  assistant_response: 'print(2) # €',
};
const ASKING = ['generation.enabled=true', 'generation.model_name=m', 'generation.api_key_env=null'];

const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

async function filesOf(folder, overrides = []) {
  const { files } = await translate(
    { configName: 'c', configPath: join(folder, 'conf'), overrides, id: 'r' },
    new Date(0),
  );
  return Object.fromEntries(files.keys().map((path) => [path, textOf(files, path)]));
}
const project = (rows, save = (text) => text, name = 'rows é.jsonl') =>
  scratch({ 'conf/c.yaml': save(CONFIG), [name]: save(rows) });

test.for([
  ['a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('a project that was saved with %s is the same study', async ([, save]) => {
  const files = await filesOf(project(jsonl(ROW), save));
  expect(files).toEqual(await filesOf(project(jsonl(ROW))));
  expect(JSON.parse(files['replies.jsonl'])).toEqual({ task_id: 'crème', assistant_response: 'print(2) # €' });
  expect(JSON.parse(files['dataset/rows é.jsonl'])).toMatchObject({
    brief: 'Double “it”.',
    system_prompt: 'Sé breve.\nGracias.\n',
  });
});

test('rows in a code page are refused, with the only cure that such a project has', async () => {
  const folder = scratch({ 'conf/c.yaml': CONFIG, 'rows é.jsonl': Buffer.from(jsonl({ id: 'crème' }), 'latin1') });
  await expect(filesOf(folder)).rejects.toThrow(/rows é.jsonl:1: The file is not UTF-8.* Save it as UTF-8\.$/);
});

test('a dataset whose name has its accents as macOS writes them is found', async () => {
  const files = await filesOf(project(jsonl(ROW), undefined, 'rows e\u0301.jsonl'));
  expect(JSON.parse(files['replies.jsonl']).task_id).toBe('crème');
});

test('what a row lacks is named as eval-protocol names it, beside the other mistakes', async () => {
  const { user_query, ground_truth_for_eval } = ROW;
  const rows = `${jsonl(ROW, { ground_truth_for_eval })}{\n${jsonl({ user_query })}`;
  const { problems } = await filesOf(project(rows)).catch((error) => error);
  expect(problems.map(({ line, message }) => [line, message])).toEqual([
    [2, 'This row has no "user_query".'],
    [3, expect.stringContaining('JSON')],
    [4, 'This row has no "ground_truth_for_eval".'],
  ]);
  expect(problems[0].suggestion).toContain('dataset.column_mapping');
});

test('no message of a user is dropped on the way to a model', async () => {
  const messages = ['The rules', 'The task'].map((content) => ({ role: 'user', content }));
  const folder = project(jsonl({ ...ROW, user_query: undefined, messages }));
  await expect(filesOf(folder, ASKING)).rejects.toThrow(':1: This row has several turns');
});

test('a key that is given in place of its name is not printed', async () => {
  vi.stubEnv('EXGEN_TEST_KEY', 'fw_0123456789');
  onTestFinished(() => void vi.unstubAllEnvs());
  const overrides = [...ASKING, 'generation.api_key_env=${oc.env:EXGEN_TEST_KEY}'];
  const { message } = await filesOf(project(jsonl(ROW)), overrides).catch((error) => error);
  expect([message.includes('the value of EXGEN_TEST_KEY'), message.includes('fw_0123')]).toEqual([true, false]);
});

test('a row with any part replaced is refused with its line, or keeps its reply', async () => {
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Double.' },
    { role: 'assistant', content: 'print(2)' },
  ];
  const row = fc.oneof(
    damaged(ROW),
    damaged({ messages, ground_truth: ROW.ground_truth_for_eval, finish_reason: 'stop' }),
  );
  const folder = project('');
  let translated = 0;
  await fc.assert(
    fc.asyncProperty(row, async (fields) => {
      write(folder, { 'rows é.jsonl': `\n${jsonl(fields)}` });
      const result = await filesOf(folder).catch((error) => error);
      if (!(result instanceof Error)) translated++;
      if (result instanceof Error) expect([result instanceof ExgenError, result.problems?.[0].line]).toEqual([true, 2]);
      else
        expect(JSON.parse(result['replies.jsonl']).assistant_response).toBe(
          fields.assistant_response ?? fields.messages[2].content,
        );
    }),
    { seed: 1, numRuns: 120 },
  );
  expect(translated).toBeGreaterThan(10);
});
