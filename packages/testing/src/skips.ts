import type { Reporter, TestModule } from 'vitest/node';

/** Names the tests that were skipped, and why. With CI=true, a skipped test fails the run. */
export default class Skips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const byReason = Map.groupBy(skipped, (test) => (test.result() as { note?: string }).note ?? 'no stated reason');
    for (const [reason, tests] of byReason) {
      console.log(`\nSkipped (${reason}):`);
      for (const test of tests) console.log(`  ${test.module.relativeModuleId} > ${test.fullName}`);
    }
    if (skipped.length > 0 && process.env.CI === 'true') {
      console.error('\nWith CI=true, no test may be skipped.');
      process.exitCode = 1;
    }
  }
}
