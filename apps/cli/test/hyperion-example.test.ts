import { join } from 'node:path';
import { CONSTRUCTS } from '@exgen/languages';
import { planStudy } from '@exgen/study';
import { ROOT } from '@exgen/testing/files';
import { expect, test } from 'vitest';

test('the Hyperion study is what its README and datasheet say', () => {
  const { plan, cases } = planStudy(join(ROOT, 'examples/hyperion-development/benchmark.yaml'));
  const sizes = (label) =>
    Object.fromEntries(
      [...Map.groupBy(plan.cases, ({ strata }) => strata[label])].map(([value, members]) => [value, members.length]),
    );
  expect(plan.attempts).toHaveLength(57);
  expect(sizes('difficulty')).toEqual({ introductory: 4, intermediate: 12, advanced: 3 });
  expect(sizes('style')).toEqual({ terse: 9, detailed: 10 });
  for (const { brief, demands } of cases) {
    expect(brief.length).toBeLessThan(1000);
    expect(CONSTRUCTS).toEqual(expect.arrayContaining([...demands.uses, ...(demands.forbids ?? [])]));
  }
});
