import { type Tree, treeDigest } from '@exgen/files';
import { type SuiteResult, toolchainFor } from '@exgen/languages';
import { count, type ExerciseSettings } from '@exgen/protocol';
import { type CheckResult, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { callProber, type Prober, type Result, stdinOf, stdinProber } from './prober.ts';
import type { Handout } from './program.ts';
import { type Proposal, type ProposedPromise, proposalPrompt, readProposal } from './proposal.ts';
import type { Solver } from './solver.ts';
import { visibleText } from './visible.ts';

/** The inputs of promises are small. */
const PROBE_TIME_MS = 3000;
/** So much of what the other replies promise must a solution keep to count as a reading of the same statement. */
const LEAST_AGREEMENT = 0.8;

/** An exercise that a solver can be asked about. */
export interface Subject {
  context: CheckContext;
  solver: Solver;
  settings: ExerciseSettings;
  handout: Handout;
  isIo: boolean;
}

/** A proposal whose solution was run. Its promises are those that this solution keeps. */
export interface Attempt extends Proposal {
  /** Of the reply. */
  number: number;
  run: SuiteResult;
  /** On the promises of all attempts. */
  results: Results;
}

type Results = Map<ProposedPromise, Result | undefined>;

/** What the solver has proposed, and what running it has shown. */
export interface Trial extends Subject {
  attempts: Attempt[];
  /** Why each of the other replies is of no use. */
  unusable: string[];
  promises: ProposedPromise[];
  /** What the exercise's own solution does. */
  reference: Results;
  resultsOf(files: Tree, promises: readonly ProposedPromise[]): Promise<Results>;
  test(files: Tree): Promise<SuiteResult | undefined>;
}

const trials = new WeakMap<CheckContext, Promise<Trial>>();

/** Runs a check that needs a solver and a solution that passes. */
export async function withSubject(
  context: CheckContext,
  judge: (subject: Subject) => Promise<CheckResult | undefined>,
): Promise<CheckResult | undefined> {
  if (!context.solver) return undefined;
  const subject = await subjectOf(context);
  return subject ? judge(subject) : SOLUTION_FAILS;
}

export async function subjectOf(context: CheckContext): Promise<Subject | undefined> {
  const { solver, bundle } = context;
  const { settings, statement, starter, solution, tests } = bundle;
  if (!solver || !settings || !statement || (await context.solutionRun())?.status !== 'passed') return undefined;
  const isIo = toolchainFor({ settings, solution, tests }).names.includes('io');
  const handout = { language: settings.language, statement: await visibleText(statement), starter };
  return { context, solver, settings, isIo, handout };
}

/** The solver is asked once for all checks. */
export function trialOf(subject: Subject): Promise<Trial> {
  return trials.getOrInsertComputed(subject.context, () => runTrial(subject));
}

/** Undefined unless a check has had one, since nothing else may ask the solver. */
export async function finishedTrial(context: CheckContext): Promise<Trial | undefined> {
  return trials.get(context)?.catch(() => undefined);
}

async function runTrial(subject: Subject): Promise<Trial> {
  const { context, solver, settings, handout, isIo } = subject;
  const replies = await solver.ask('proposal', proposalPrompt(handout, isIo));
  const timeLimitMs = Math.max(PROBE_TIME_MS, await context.scaledLimitMs());
  const prober: Prober = context.keep(
    isIo ? stdinProber(context, timeLimitMs) : callProber(context, settings, timeLimitMs),
  );
  // Replies often give the same program, which runs once.
  const runs = new Map<string, Promise<SuiteResult | undefined>>();
  const probes = new Map<string, Promise<(Result | undefined)[]>>();
  const runOnce = (files: Tree, limitMs: number): Promise<SuiteResult | undefined> =>
    runs.getOrInsertComputed(treeDigest(files), () => context.run({ name: 'solver', files, timeLimitMs: limitMs }));
  const test: Trial['test'] = (files) => runOnce(files, timeLimitMs);
  const resultsOf: Trial['resultsOf'] = async (files, promises) => {
    const key = JSON.stringify([treeDigest(files), promises.map(({ input, expected }) => [input, expected])]);
    const results = await probes.getOrInsertComputed(key, () => prober.run(files, promises));
    return new Map(promises.map((promise, at) => [promise, results[at]]));
  };
  const [tested, unusable]: [Omit<Attempt, 'results'>[], string[]] = [[], []];
  for (const [at, reply] of replies.entries()) {
    const proposal = await readProposal(reply, handout);
    const run = typeof proposal === 'string' ? undefined : await runOnce(proposal.solution, context.timeLimitMs);
    if (typeof proposal === 'string' || !run) unusable.push(`Reply ${at + 1} ${proposal}.`);
    else tested.push({ ...proposal, number: at + 1, run });
  }
  const proposed = await prober.admit(tested.flatMap(({ promises }) => promises));
  const reference = await resultsOf(context.bundle.solution, proposed);
  const attempts: Attempt[] = [];
  for (const attempt of tested) {
    const results = await resultsOf(attempt.solution, proposed);
    attempts.push({ ...attempt, results, promises: attempt.promises.filter((each) => results.get(each)?.isKept) });
  }
  const promises = attempts.flatMap((attempt) => attempt.promises).filter((each) => reference.get(each));
  return { ...subject, attempts, unusable, promises, reference, resultsOf, test };
}

/** The solution keeps it, and so does each of several independent ones. */
export function isUnanimous({ reference, attempts }: Trial, promise: ProposedPromise): boolean {
  const all = [reference, ...attempts.map(({ results }) => results)];
  return attempts.length > 1 && all.every((results) => results.get(promise)?.isKept);
}

/** The solution keeps it, and so do most independent ones. */
export function isUndisputed({ reference, attempts }: Trial, promise: ProposedPromise): boolean {
  const keepers = attempts.filter(({ results }) => results.get(promise)?.isKept);
  return reference.get(promise)?.isKept === true && 2 * keepers.length > attempts.length;
}

/**
 * Whether a program of this attempt may speak against the exercise. It breaks no promise that its author and the
 * exercise's solution both keep, and it bears out the other replies.
 */
export function isCredible(trial: Trial, attempt: Attempt, results = attempt.results): boolean {
  const others = trial.attempts.flatMap((each) => (each === attempt ? [] : each.promises));
  const kept = others.filter((each) => results.get(each)?.isKept);
  return kept.length > 0 && kept.length >= LEAST_AGREEMENT * others.length && !hasSlip(trial, results);
}

/** The program breaks a stated promise that the exercise's solution keeps. */
export function hasSlip({ promises, reference }: Trial, results: Results): boolean {
  return promises.some((each) => each.isStated && reference.get(each)?.isKept && results.get(each)?.isKept === false);
}

/** For a program that decides an open point otherwise. The attempt's other promises may have pinned that point by accident. */
export function keepsStated({ promises }: Attempt, results: Results): boolean {
  const stated = promises.filter(({ isStated }) => isStated);
  return stated.length > 0 && stated.every((each) => results.get(each)?.isKept);
}

export function showInput({ isIo }: Subject, promise: ProposedPromise): string {
  return isIo
    ? JSON.stringify(stdinOf(promise))
    : promise.input.map((code) => code.trim().replace(/;$/, '')).join('; ');
}

/** The result of a check that the replies give no ground for. */
export function tooLittle({ attempts, unusable }: Trial, lack: string): CheckResult {
  const replies = count(attempts.length + unusable.length, 'reply', 'replies');
  return { status: 'warn', message: `Too little to judge by: the solver's ${replies} gave ${lack}.` };
}
