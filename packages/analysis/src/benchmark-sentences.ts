import { type Benchmark, count, listSome } from '@exgen/protocol';

/** What the figures of a benchmark leave out. */
export function describeLeftOut({ without_tests, excluded, dates, unused_samples = {} }: Benchmark): string[] {
  const window = dates && [dates.start && `from ${dates.start}`, dates.end && `until ${dates.end}`].filter(Boolean);
  return [
    without_tests &&
      `Left out for lack of tests: ${count(without_tests.length, 'row')} (${listSome(without_tests, 10)}).`,
    excluded &&
      `Left out by choice: ${count(excluded.length, 'problem')} (${listSome(excluded, 10)}). These are not the figures of the whole benchmark.`,
    dates && `Only the problems ${window?.join(' ')}, which leaves out ${count(dates.outside, 'problem')}.`,
    ...Object.entries(unused_samples).map(
      ([system, amount]) => `Not scored: ${count(amount, 'sample')} of ${system}, beyond the repetitions.`,
    ),
  ].filter((text) => text !== undefined);
}
