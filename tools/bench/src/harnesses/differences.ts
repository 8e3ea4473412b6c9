import { shorten } from '@exgen/protocol';
import type { Sample, Verdict } from './harness.ts';

export interface Difference extends Sample {
  exgen: Verdict;
  peer: Verdict;
}

/** Each program on which any figure differs, once. */
export function findDifferences(samples: Sample[], ours: Verdict[], theirs: Verdict[]): Difference[] {
  const differing = samples.flatMap((sample, at) => {
    const [exgen, peer] = [ours[at], theirs[at]];
    if (!exgen || !peer) throw new Error(`A scorer has no verdict for sample ${at + 1}.`);
    return Bun.deepEquals(exgen.passes, peer.passes) ? [] : { ...sample, exgen, peer };
  });
  return [...new Map(differing.map((each) => [keyOf(each), each])).values()];
}

export function keyOf({ task_id, solution }: Sample): string {
  return `${task_id}\n${solution}`;
}

export function describeDifference({ task_id, exgen, peer }: Difference): string {
  const describe = ({ passes: { all, base }, why }: Verdict): string =>
    all ? 'passes' : `${base ? 'passes only the base tests' : 'fails'}: ${shorten(why.replace(/\s+/g, ' '), 200)}`;
  return `${task_id}\n  exgen: ${describe(exgen)}\n  peer:  ${describe(peer)}`;
}
