import { tree } from '@test/files';
import { textsOf } from '@test/texts';
import * as fc from 'fast-check';
import XMLBuilder from 'fast-xml-builder';
import { expect, test } from 'vitest';
import { readJunit } from '../../javascript/junit.ts';
import { requirementsOf } from '../../python/wheels.ts';
import { compareOutput } from '../io/compare.ts';
import { describeEnding } from '../io/ending.ts';
import { buildErrorsOf } from './commands.ts';
import { readEvents } from './events.ts';
import { NOTHING } from './suite-result.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
const name = fc.stringMatching(/^[a-z]\w{0,8}$/);
const line = fc.integer({ min: 1, max: 9999 });

test('a program or compiler that failed is never taken for one that did not, whatever it printed', async () => {
  const printed = textsOf(
    'a.c¦:¦1¦: error: ¦undefined reference to `¦\'¦  at ¦(¦)¦  File "¦", line ¦Error¦/sandbox/work/',
  );
  await holds(printed, (stderr) => {
    const execution = { ...NOTHING, code: 1, stderr };
    expect(buildErrorsOf(execution, '/sandbox').length).toBeGreaterThan(0);
    expect(describeEnding(execution, '/sandbox', ['a.c']).status).toBe('crash');
  });
});

test("a compiler's errors come back with their places", async () => {
  const error = fc.record({ file: name.map((stem) => `my src/é${stem}.c`), line, message: name });
  await holds(fc.array(error, { minLength: 1 }), (errors) => {
    const stderr = errors.map(({ file, line, message }) => `./${file}:${line}:7: error: ${message}\n   ^~~\n`).join('');
    expect(buildErrorsOf({ ...NOTHING, code: 1, stderr }, '/sandbox')).toEqual(errors);
  });
});

test('events give each result back, and those that are cut short or garbled make up none', async () => {
  const result = fc.record({ id: fc.string(), status: fc.constantFrom('passed', 'failed', 'skipped') });
  const results = fc.uniqueArray(result, { selector: ({ id }) => id });
  await holds(results, fc.nat(), textsOf('{¦}¦"event"¦:¦"result"¦"id"¦,¦[¦null'), (tests, cut, noise) => {
    const events = tests.flatMap((each) =>
      ['declared', 'started', 'result', 'ended'].map((event) => ({ event, ...each })),
    );
    const text = [...events, { event: 'finished' }].map((event) => JSON.stringify(event)).join('\n');
    expect(readEvents(Buffer.from(text), NOTHING)).toMatchObject({ finished: true, tests });
    const part = readEvents(Buffer.from(`${text.slice(0, cut % text.length)}\n${noise}`), NOTHING);
    expect(part.finished).toBe(false);
    expect(tests).toMatchObject(expect.arrayContaining(part.tests.filter(({ status }) => status === 'passed')));
  });
});

test('a JUnit report gives its cases back, and any other text is read without an exception', async () => {
  const cases = fc.array(fc.record({ name: fc.string(), line, fails: fc.boolean() }), { minLength: 1 });
  await holds(cases, (all) => {
    const testcase = all.map(({ name, line, fails }) => ({
      '@_name': name,
      '@_line': line,
      ...(fails && { failure: '' }),
    }));
    const builder = new XMLBuilder({ ignoreAttributes: false, suppressBooleanAttributes: false });
    const read = readJunit(builder.build({ testsuites: { testsuite: { '@_file': 'a.js', testcase } } }));
    expect(read.map(({ names, line, failure }) => ({ name: names[0], line, fails: !!failure }))).toEqual(all);
  });
  const pieces =
    '<testsuites>¦<testsuite file="a">¦<testcase¦ name="a"¦>¦/>¦<failure/>¦<name/>¦<file/>¦</testsuite>¦&amp;¦<![CDATA[';
  await holds(textsOf(pieces), (xml) => {
    for (const { file, names } of readJunit(`<testsuites><testsuite>${xml}`) ?? [])
      expect([file, ...names].filter((text) => typeof text !== 'string')).toEqual([]);
  });
});

test('an output matches itself in any spacing, and not with a token changed, dropped or added', async () => {
  const token = fc.oneof(name, fc.bigInt().map(String), fc.double().map(String));
  const space = fc.constantFrom(' ', '\n', '\r\n', ' \t');
  await holds(fc.array(token, { minLength: 1 }), space, fc.nat(), (tokens, gap, place) => {
    const differs = (output) => !!compareOutput(Buffer.from(output.join(gap) + gap), Buffer.from(tokens.join(' ')), {});
    const at = place % tokens.length;
    const outputs = [tokens, tokens.with(at, `${tokens[at]}?`), tokens.toSpliced(at, 1), [...tokens, '0']];
    expect(outputs.map(differs)).toEqual([false, true, true, true]);
  });
});

test('a token of a million digits is compared', () => {
  expect(compareOutput(Buffer.from(`${'1'.repeat(1e6)}x`), Buffer.from('1.5'), {})).toContain('the output has "111');
});

test('no line of requirements.txt can give pip an option, a path or a URL', async () => {
  await holds(textsOf('numpy¦==¦>=¦!¦1.0¦,¦[¦]¦;¦-r¦--index-url¦ @ ¦./¦a.whl¦#¦://'), (text) => {
    const lines = requirementsOf({ solution: tree({}), tests: tree({ 'requirements.txt': `${text}\nsix>=1, <2` }) });
    expect(lines).toContain('six>=1, <2');
    expect(lines.filter((each) => /^\W|[/@:]|\.whl\b/.test(each))).toEqual([]);
  });
});
