import { type BuiltIns, count, ExgenError, listSome, type Problem, type SampleCounts } from '@exgen/protocol';
import type { Study } from './config.ts';

interface Fitted {
  repetitions: number;
  /** By system, the samples beyond the repetitions. */
  unused: Record<string, number>;
  warnings: Problem[];
}

/**
 * Every saved sample counts, unless the config states the repetitions. Throws where samples and cases do not match. A run
 * that has started keeps its `earlier` repetitions, and is not refused.
 */
export function fitSamples(study: Study, builtIns: BuiltIns, earlier?: number): Fitted {
  const { cases, rowIds = [] } = study.dataset;
  const saved = study.systems.flatMap(({ id, adapter, resolved }) => {
    const builtIn = study.task === 'solution' ? builtIns.adapters.find(({ name }) => name === adapter) : undefined;
    const counts = builtIn?.countSamples?.(resolved, study.folder, rowIds);
    return counts ? { ...counts, system: id, amounts: cases.map((each) => counts.byCase.get(each.id) ?? 0) } : [];
  });
  if (earlier === undefined) for (const each of saved) requireMatch(each, study);
  const ofModels = saved.filter(({ areReferences }) => !areReferences);
  const amounts = [...new Set(ofModels.flatMap((each) => each.amounts))].filter(Boolean).sort((a, b) => a - b);
  const [least = 1, most = least] = [amounts[0], amounts.at(-1)];
  const stated = study.statesRepetitions ? study.repetitions : earlier;
  if (stated === undefined && least !== most)
    throw new ExgenError(
      'input',
      `The problems have from ${least} to ${most} samples, and a plan has as many for each. ` +
        `Set repetitions to ${least} to score the first of each, or to ${most} to count those that are missing as failures.`,
    );
  const repetitions = stated ?? most;
  const total = (list: number[], part: (amount: number) => number): number =>
    list.reduce((sum, amount) => sum + Math.max(0, part(amount)), 0);
  const fitted: Fitted = { repetitions, unused: {}, warnings: [] };
  for (const { system, file, amounts: own } of saved) {
    const [unused, lacking] = [
      total(own, (amount) => amount - repetitions),
      total(own, (amount) => repetitions - amount),
    ];
    const warn = (message: string): void => void fitted.warnings.push({ file, message });
    const design = count(repetitions, 'repetition');
    if (unused > 0) fitted.unused[system] = unused;
    if (unused > 0) warn(`The plan has ${design}, which leaves ${count(unused, 'sample')} unscored.`);
    if (lacking > 0)
      warn(`It lacks ${count(lacking, 'sample')} for ${design}. Each of those attempts counts as failed.`);
  }
  return fitted;
}

function requireMatch(saved: SampleCounts & { amounts: number[] }, { dataset, isCutShort }: Study): void {
  const { file, unmatched, amounts, areReferences, isPartial } = saved;
  const ids = dataset.cases.map(({ id }) => id);
  const lacking = ids.filter((_, at) => amounts[at] === 0);
  const refuse = (message: string): never => {
    throw new ExgenError('input', `${file}: ${message}`, [{ file, message }]);
  };
  if (lacking.length === ids.length)
    refuse(
      `It has no sample for any case. The cases have ids such as ${listSome(ids, 3)}` +
        `${unmatched.length > 0 ? `, and the samples ${listSome(unmatched, 3)}` : ''}. Check that both are of one benchmark.`,
    );
  if (areReferences || isPartial) return;
  const faults = [
    ...(unmatched.length > 0 && !isCutShort
      ? [`${count(unmatched.length, 'id')} that the dataset lacks (${listSome(unmatched)})`]
      : []),
    ...(lacking.length > 0 ? [`no sample for ${count(lacking.length, 'case')} (${listSome(lacking)})`] : []),
  ];
  if (faults.length > 0)
    refuse(
      `It has ${faults.join(', and ')}. If that is meant, "exgen score --partial" scores the problems that have samples, ` +
        'and "partial: true" beside "from" counts the others as failed.',
    );
}
