import { DELIVERED_OUTCOMES, verdictKey } from '@exgen/analysis';
import { type AttemptRow, compareText, count, digestHex, digestJson, ExgenError, type Outcome } from '@exgen/protocol';
import type { Criterion, ReviewPool, ReviewSample } from '../records.ts';

const POOLS: Record<ReviewPool, readonly Outcome[]> = {
  delivered: DELIVERED_OUTCOMES,
  successes: ['success'],
};

/** Without vowels and digits, a code is not a word, and not a number or date to a spreadsheet. */
const LETTERS = 'bcdfghkmnpqrstvz';

export interface SampleDesign {
  run: string;
  /** The most attempts to draw. Each system gets an equal share. */
  size: number;
  seed: number;
  from: ReviewPool;
  rubric: Criterion[];
}

/** The same attempts and design always give the same sample. */
export function drawSample(attempts: readonly AttemptRow[], design: SampleDesign): ReviewSample {
  const { run, size, seed, from, rubric } = design;
  const eligible = attempts.filter(({ outcome }) => POOLS[from].includes(outcome));
  const systemCount = new Set(eligible.map(({ system }) => system)).size;
  if (systemCount === 0) {
    const lack = from === 'successes' ? 'is a success' : 'has delivered a whole candidate';
    throw new ExgenError('input', `No attempt of the run ${run} ${lack}, so there is nothing to rate.`);
  }
  if (size < systemCount)
    throw new ExgenError(
      'input',
      `A sample of ${count(systemCount, 'system')} needs a --size of at least ${systemCount}.`,
    );

  const queue = drawBlocks(eligible, seed).flatMap((block) =>
    block.map((row) => ({ row, isPaired: systemCount > 1 && block.length === systemCount })),
  );
  const shares = [...Map.groupBy(attempts, ({ system }) => system)].map(([id, planned]) => {
    const own = queue.filter(({ row }) => row.system === id);
    return { id, planned: planned.length, eligible: own.length, drawn: own.slice(0, Math.floor(size / systemCount)) };
  });
  const systems = shares.map(({ drawn, ...share }) => ({
    ...share,
    drawn: drawn.length,
    paired: drawn.filter(({ isPaired }) => isPaired).length,
  }));
  const rows = shares.flatMap(({ drawn }) => drawn.map(({ row }) => row));
  // Shown twice, one candidate would count twice in alpha.
  const alike = Map.groupBy(rows, (row) => verdictKey(row.case, row.candidate_digest ?? ''));
  const items = shuffled([...alike], ([key]) => ['item', seed, key]).map(([, same]) => ({
    case: same[0]?.case ?? '',
    candidate_digest: same[0]?.candidate_digest ?? '',
    attempts: same.map(({ attempt_id, system }) => ({ attempt_id, system })),
  }));
  const digits = digestHex(digestJson({ run, seed, from, systems, rubric, items })).slice(0, 6);
  const id = digits.replace(/./g, (digit) => LETTERS.charAt(Number.parseInt(digit, 16)));
  const numbered = items.map((item, at) => ({
    id: `${id}-${String(at + 1).padStart(Math.max(2, String(items.length).length), '0')}`,
    ...item,
  }));
  return { id, seed, from, systems, rubric, items: numbered };
}

/**
 * A block is one attempt of each system that has one left for a case. Those with the most systems come first, and among
 * them every case has its turn before any has a second.
 */
function drawBlocks(eligible: readonly AttemptRow[], seed: number): AttemptRow[][] {
  const cases = shuffled([...Map.groupBy(eligible, (row) => row.case)], ([id]) => ['case', seed, id]);
  return cases
    .flatMap(([id, rows]) => {
      const mixed = shuffled(rows, ({ repetition }) => ['repetition', seed, id, repetition]);
      const queues = [...Map.groupBy(mixed, ({ system }) => system).values()];
      const turns = Math.max(...queues.map(({ length }) => length));
      return Array.from({ length: turns }, (_, turn) => ({ turn, block: queues.flatMap((own) => own[turn] ?? []) }));
    })
    .sort((a, b) => b.block.length - a.block.length || a.turn - b.turn)
    .map(({ block }) => block);
}

function shuffled<T>(values: readonly T[], sortKey: (value: T) => unknown): T[] {
  return values
    .map((value) => ({ value, key: digestJson(sortKey(value)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ value }) => value);
}
