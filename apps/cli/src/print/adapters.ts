import type { TestedAdapter, TestedAdapters } from '@exgen/adapter-test';
import { count } from '@exgen/protocol';
import { COLOURS, indent, paint, print } from '@exgen/terminal';

export function printAdapters({ systems }: TestedAdapters): void {
  for (const [at, tested] of systems.entries()) {
    if (at > 0) print();
    print(paint.stdout('bold', headline(tested)));
    for (const { id, status, message, advice, log } of tested.checks) {
      print(' ', paint.stdout(COLOURS[status], status), `${id}: ${indent(message, 7).trimStart()}`);
      if (advice) print(indent(advice, 7));
      if (log) print(paint.stdout('dim', indent(log.replace(/^/gm, '| '), 7)));
    }
    print(indent(describeSpending(tested), 2));
    for (const folder of tested.kept)
      print(indent(`A job may still be running; end it yourself. The adapter's state is kept in ${folder}`, 2));
  }
}

function headline({ system, ok, checks }: TestedAdapter): string {
  if (ok === null) return `${system} was not tested to the end.`;
  if (!ok) return `${system} cannot be benchmarked yet.`;
  const warnings = checks.filter(({ status }) => status === 'warn').length;
  return `${system} can be benchmarked${warnings > 0 ? `, with ${count(warnings, 'warning')}` : ''}.`;
}

function describeSpending({ generations, usage, usage_lower_bound }: TestedAdapter): string {
  const figures = [
    usage.total_tokens === null ? [] : count(usage.total_tokens, 'token'),
    usage.cost === null ? [] : `a cost of ${usage.cost.toLocaleString('en-US', { maximumFractionDigits: 6 })}`,
  ].flat();
  const spent = figures.length > 0 ? `, with ${usage_lower_bound ? 'at least ' : ''}${figures.join(' and ')}` : '';
  return `The test started ${count(generations, 'generation')}${spent}.`;
}
