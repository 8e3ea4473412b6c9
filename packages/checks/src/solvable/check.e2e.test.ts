import { FARES } from '@exgen/testing/fares';
import { apiError, completion, modelServer } from '@exgen/testing/model-server';
import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const files = FARES.javascript();
const fenced = (code) => `Here:\n\n\`\`\`js\n${code}\`\`\`\n`;
const RIGHT = 'export const fare = (age) => (age < 6 ? 0 : age < 18 ? 3 : 8);\n';
const WRONG = RIGHT.replace('< 18', '<= 18');

async function solve(script, exercise = files) {
  const { parameters, requests } = modelServer(script);
  return { ...(await judgeBy('solvable', exercise, { parameters: { solver: parameters } })), requests };
}

test('one program that passes is enough, and the solver sees only what a student sees', async () => {
  const { status, requests, metrics } = await solve([fenced(WRONG), `=== solution/fares.js ===\n${fenced(RIGHT)}`]);
  expect([status, requests.length, metrics.solver_passes]).toEqual(['pass', 3, 2]);
  const sent = JSON.stringify(requests.map(({ body }) => body));
  for (const shown of ['ride free', '// TODO']) expect(sent).toContain(shown);
  for (const hidden of ['let price', 'toBe(']) expect(sent).not.toContain(hidden);
  expect(requests[0].body.seed).not.toBe(requests[1].body.seed);
});

test('tests and a solution that share a misreading fail, at the test that shows it', async () => {
  const misread = {
    ...FARES.javascript([
      [17, 3],
      [18, 3],
      [19, 8],
    ]),
    'solution/fares.js': WRONG,
  };
  const { status, findings, requests } = await solve([fenced(RIGHT)], misread);
  expect([status, requests.length]).toEqual(['fail', 3]);
  expect(findings).toMatchObject([{ file: 'tests/fares.test.js', line: 3 }]);
});

test('code without a path replaces the file that it fits', async () => {
  const given = { 'starter/a.js': 'export function other() {}\n', 'solution/a.js': 'export function other() {}\n' };
  expect((await solve([fenced(RIGHT)], { ...given, ...files })).status).toBe('pass');
});

test('a solver that gives no program proves nothing', async () => {
  const replies = ['No idea.', completion(fenced(RIGHT), { finish_reason: 'length' }), fenced('export {{\n')];
  const { status, findings } = await solve(({ body }) => replies[body.seed - 2]);
  expect(status).toBe('warn');
  expect(findings.slice(0, 2).map(({ message }) => message)).toEqual([
    'Reply 1 contains no code.',
    'Reply 2 was truncated.',
  ]);
});

test('programs that are wrong in different ways, or do no more than the starter, reject nothing', async () => {
  const { status } = await solve(({ body }) => fenced(RIGHT.replace(': 8', `: ${10 + body.seed}`)));
  expect(status).toBe('warn');
  expect((await solve([fenced(files['starter/fares.js'])])).status).toBe('warn');
});

test('an API that fails is an error, and no rejection', async () => {
  expect(await solve([apiError(401, 'Bad key')])).toMatchObject({ status: 'skip', verdict: 'error' });
});
