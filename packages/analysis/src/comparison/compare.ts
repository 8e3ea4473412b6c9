import { ExgenError, type RunComparison } from '@exgen/protocol';
import { countCached, describeCase, indexAttempts, sharesAttempt } from './cases.ts';
import { couldBeWorse, estimatePairs } from './estimates.ts';
import { evaluatorDifferences } from './evaluators.ts';
import { type CompareOptions, decideGate } from './gate.ts';
import { matchCases, matchSystems, unpairedSystems } from './matching.ts';
import { comparisonCaveats } from './sentences.ts';
import { type Both, forBoth, type Side } from './side.ts';

/** Pairs two runs or releases by case. It refuses those whose successes do not mean the same. */
export function compareSides(sides: Both<Side>, options: CompareOptions = {}): RunComparison {
  checkComparable(sides);
  const { before, after } = sides;
  const design = {
    // The earlier plan sets the standard, so that a change under test cannot loosen its own gate.
    confidence: before.plan.analysis.confidence,
    // The sign-flip test is exact only when a case has as many attempts on one side as on the other.
    repetitions: Math.min(before.plan.repetitions, after.plan.repetitions),
  };
  const matched = matchSystems(sides, options.systems);
  const cases = matchCases(sides);
  const attemptsAt = forBoth((side) => indexAttempts(sides[side], design.repetitions));
  const all = matched.map((ids) => {
    const attempts = cases.common.map((id) => ({ id, ...forBoth((side) => attemptsAt[side](ids[side], id)) }));
    // An attempt agrees with itself, which would pass for evidence that nothing changed.
    const { shared = [], fresh = [] } = Object.groupBy(attempts, (each) => (sharesAttempt(each) ? 'shared' : 'fresh'));
    return {
      systems: forBoth((side) => ({
        id: ids[side],
        version: sides[side].plan.systems.find(({ id }) => id === ids[side])?.version ?? null,
      })),
      cases: fresh.map((each) => describeCase(each.id, each)),
      cached: fresh.reduce((sum, each) => sum + countCached(each), 0),
      reused: { ...ids, cases: shared.map(({ id }) => id) },
    };
  });
  const paired = all.filter((pair) => pair.cases.length > 0);
  const figures = {
    ...forBoth((side) => ({ kind: sides[side].kind, run: sides[side].run, plan_digest: sides[side].plan.digest })),
    task: after.plan.task,
    primary: after.plan.analysis.primary,
    ...design,
    cases,
    systems: unpairedSystems(sides, matched),
    pairs: estimatePairs(paired, design),
    reused: all.flatMap(({ reused }) => (reused.cases.length > 0 ? reused : [])),
  };
  const comparison = { ...figures, caveats: comparisonCaveats(sides, figures) };
  return {
    ...comparison,
    gate: decideGate(
      comparison,
      couldBeWorse(paired, design),
      paired.map(({ cached }) => cached),
      options,
    ),
  };
}

function checkComparable(sides: Both<Side>): void {
  const { before, after } = sides;
  if (before.plan.task !== after.plan.task)
    throw new ExgenError(
      'input',
      `The task was ${before.plan.task}, and is ${after.plan.task}. Only results of one task can be compared.`,
    );
  const differences = evaluatorDifferences(sides);
  if (differences.length > 0)
    throw new ExgenError(
      'input',
      [
        'The two sides were judged by different evaluator identities, so a difference could come from the evaluator:',
        ...differences.map((text) => `  ${text}`),
        'Have one identity judge both: "exgen evaluate RUN --amend" judges a run again, and a release must then be made again.',
      ].join('\n'),
    );
}
