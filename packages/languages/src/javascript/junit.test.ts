import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import XMLBuilder from 'fast-xml-builder';
import { expect, test } from 'vitest';
import { readJunit } from './junit.ts';

const forAll = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
const line = fc.integer({ min: 1, max: 9999 });

test('a JUnit report gives its cases back, and any other text is read without an exception', async () => {
  const cases = fc.array(fc.record({ name: fc.string(), line, fails: fc.boolean() }), { minLength: 1 });
  await forAll(cases, (all) => {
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
  await forAll(textsOf(pieces), (xml) => {
    for (const { file, names } of readJunit(`<testsuites><testsuite>${xml}`) ?? [])
      expect([file, ...names].filter((text) => typeof text !== 'string')).toEqual([]);
  });
});
