import { UNSANDBOXED } from '@exgen/analysis';
import type { TestedProgram } from '@exgen/checks';
import { count, formatDuration } from '@exgen/protocol';
import { formatFinding, indent, paint, print } from '@exgen/terminal';

export function printTested({ status, passed, total, time_ms, tests, diagnostics, isolation }: TestedProgram): void {
  for (const test of tests) {
    print(
      paint.stdout(
        test.status === 'passed' ? 'green' : test.status === 'skipped' ? 'dim' : 'red',
        test.status.padEnd(7),
      ),
      test.title ?? test.id,
    );
    if (test.message) print(indent(formatFinding({ ...test, message: test.message }), 8));
  }
  for (const finding of diagnostics) print(formatFinding(finding));
  print(`\n${status}: ${passed} of ${count(total, 'test')} passed, in ${formatDuration(time_ms)}.`);
  if (isolation === 'none') print(UNSANDBOXED);
}
