import type { CheckedExercise } from '@exgen/checks';
import { formatFinding, plain } from '@exgen/terminal';
import XMLBuilder from 'fast-xml-builder';

const builder = new XMLBuilder({
  format: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** A suite for each exercise, with a test case for each check. A warning passes, and shows as output. */
export function toJunit(exercises: readonly CheckedExercise[]): string {
  const testsuite = exercises.map(({ path, checks, verdict, message, isolation }) => {
    const cases: object[] = (checks ?? []).map(({ id, status, message: summary, findings }) => {
      const detail = { '@message': summary ?? '', '#text': (findings ?? []).map(formatFinding).join('\n') };
      const result = {
        fail: { failure: detail },
        skip: { skipped: detail },
        warn: { 'system-out': `${summary}\n${detail['#text']}` },
        pass: {},
      }[status];
      return { '@classname': path, '@name': id, ...result };
    });
    if (verdict === 'error')
      cases.push({ '@classname': path, '@name': 'can-be-checked', error: { '@message': message } });
    const having = (key: string): number => cases.filter((each) => key in each).length;
    return {
      '@name': path,
      '@tests': cases.length,
      '@failures': having('failure'),
      '@errors': having('error'),
      '@skipped': having('skipped'),
      properties: { property: { '@name': 'isolation', '@value': isolation } },
      testcase: cases,
    };
  });
  // XML has no way to write most control characters.
  return plain(
    `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { '@name': 'exgen check', testsuite } })}`,
  ).trimEnd();
}
