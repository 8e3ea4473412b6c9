import type { Observation } from '@exgen/languages';
import { RUN_FAILURES } from '../findings.ts';
import type { Example, ResultClaim } from './example.ts';
import type { Step } from './steps.ts';
import { type ClaimOptions, matchPrinted, matchValue } from './values/claimed.ts';
import { best, compare, fitsText, type Match } from './values/compare.ts';
import { isPlain, leadingValue, show, type Value, wholeValue } from './values/value.ts';

export interface Judgement {
  match: Exclude<Match, 'unlike'>;
  /** What the solution does, in words. */
  actual: string;
}

/** Errors that a solution does not mean to throw, and that an argument in shorthand would cause. */
const UNINTENDED_ERRORS =
  /^(?:TypeError|AttributeError|NameError|ReferenceError|ImportError|ClassCastException|EOFError|NoSuchElementException|FileNotFound\w+|OSError|IOException|RecursionError|MemoryError)$/;
const ANY_ERROR = ['Error', 'Exception'];

/** Judges each claim that ran. After a statement that failed, claims that use its variables are left out. */
export function judgeSteps(
  steps: Step[],
  seen: ReadonlyMap<Step, Observation>,
  origin: Example['origin'],
  options: ClaimOptions,
): Map<Step, Judgement> {
  const judgements = new Map<Step, Judgement>();
  const [declared, unusable] = [new Set<string>(), new Set<string>()];
  let sinceOutput: Step[] = [];
  for (const [index, step] of steps.entries()) {
    const { statement, claim } = step;
    const observation = statement
      ? seen.get(step)
      : claim &&
        combine(
          sinceOutput.map((each) => seen.get(each)),
          claim,
        );
    const isUnusable = (statement ? [step] : sinceOutput).some((each) =>
      each.statement?.variables.some((name) => unusable.has(name) && !each.statement?.declares.includes(name)),
    );
    const next = steps[index + 1];
    if (claim && observation && !isUnusable) {
      const { match, actual } = judge(
        claim,
        observation,
        next?.isExpectation ? seen.get(next)?.value : undefined,
        options,
      );
      const isGuess =
        origin === 'inferred' &&
        (match === 'unlike' || /NaN|undefined/.test(actual) || (observation.error && claim.kind !== 'error'));
      const isResult =
        (claim.isReturned && claim.form === 'exact') ||
        isTuple(claim) ||
        (origin === 'code' && isOneForSeveral(claim, observation));
      const unlike = claim.form === 'bare' ? 'unread' : isResult ? 'differs' : 'unsure';
      judgements.set(step, {
        actual,
        match: isGuess && match !== 'unread' && match !== 'same' ? 'unsure' : match === 'unlike' ? unlike : match,
      });
    }
    if (!statement) {
      if (claim) sinceOutput = [];
      continue;
    }
    if (step.isExpectation || statement.kind === 'import') continue;
    sinceOutput.push(step);
    const isMeant = observation?.error?.isOwn && (claim?.kind === 'error' || step.mayThrow);
    const hasFailed = isUnusable || !observation || observation.breakdown || (observation.error && !isMeant);
    for (const name of statement.declares) {
      declared.add(name);
      unusable.delete(name);
    }
    if (hasFailed)
      for (const name of [...statement.variables, ...statement.declares]) if (declared.has(name)) unusable.add(name);
  }
  return judgements;
}

/** A list after a call may be the new state of an argument, and a text a description. A tuple is neither. */
function isTuple({ text, form }: ResultClaim): boolean {
  const value = form !== 'bare' && text.startsWith('(') ? wholeValue(text) : undefined;
  return value?.kind === 'list' && isPlain(value);
}

/** One plain value is written where the result has several. */
function isOneForSeveral({ text }: ResultClaim, { value }: Observation): boolean {
  const written = wholeValue(text);
  return value?.kind === 'list' && value.items.length > 1 && ['number', 'text', 'bool'].includes(written?.kind ?? '');
}

/** What several statements show together: what they print or, if nothing, what they give. */
function combine(all: (Observation | undefined)[], claim: ResultClaim): Observation | undefined {
  const observations = all.filter((each) => each !== undefined);
  const stopped = observations.find(({ error, breakdown, isCut }) => error || breakdown || isCut);
  if (observations.length < all.length || observations.length === 0) return undefined;
  const printed = observations.map((each) => each.printed).join('');
  if (stopped || printed) return { ...stopped, printed };
  const values = observations.flatMap(({ value }) => (value && value.kind !== 'none' ? value : []));
  const isOnePerLine = values.length > 1 && values.length === claim.text.trim().split('\n').length;
  return isOnePerLine ? { printed: values.map(show).join('\n') } : observations.at(-1);
}

function judge(
  claim: ResultClaim,
  observation: Observation,
  expected: Value | undefined,
  general: ClaimOptions,
): { match: Match; actual: string } {
  const { value, printed, error, breakdown, isCut } = observation;
  const options = { ...general, isApproximate: claim.isApproximate, tolerance: claim.tolerance };
  if (isCut) return { match: 'unread', actual: '' };
  if (breakdown)
    return {
      match: claim.kind === 'error' || !leadingValue(claim.text) ? 'unread' : 'unsure',
      actual: RUN_FAILURES[breakdown],
    };
  if (error)
    return {
      match: matchError(claim, error),
      actual: `throws ${error.types[0]}${error.message && `: ${error.message}`}`,
    };
  const hasValue = value && !(value.kind === 'none' && printed);
  const actual =
    [printed && `prints ${JSON.stringify(printed.replace(/\n$/, ''))}`, hasValue && `gives ${show(value)}`]
      .filter(Boolean)
      .join(' and ') || 'gives nothing';
  if (claim.kind === 'error') {
    const mayReport =
      options.numbersAreBooleans ||
      /error|exception/i.test(actual) ||
      (claim.form !== 'marked' && ANY_ERROR.includes(claim.error ?? ''));
    return { match: mayReport ? 'unread' : 'differs', actual: `throws nothing, and ${actual}` };
  }
  const matches = printed ? [matchPrinted(claim, printed, options)] : [];
  if (value && (hasValue || leadingValue(claim.text)?.value.kind === 'none')) {
    // After a prompt, the value follows what was printed.
    const text = printed && claim.text.startsWith(printed) ? claim.text.slice(printed.length) : claim.text;
    const written = leadingValue(text)?.value;
    const isState =
      value.kind === 'none' &&
      !claim.isReturned &&
      !isTuple(claim) &&
      written &&
      !['none', 'number', 'text', 'bool'].includes(written.kind);
    const match = best(
      matchValue({ ...claim, text }, value, options),
      expected ? compare(expected, value, options) : 'unread',
    );
    matches.push(isState && claim.form !== 'exact' ? 'unread' : match);
  }
  if (matches.length > 0) return { match: best(...matches), actual };
  const written = leadingValue(claim.text)?.value;
  if (written?.kind === 'none') return { match: 'same', actual };
  return {
    match: written && isPlain(written) && claim.isReturned && claim.kind === 'result' ? 'unsure' : 'unread',
    actual,
  };
}

function matchError(claim: ResultClaim, { types, message, isOwn }: NonNullable<Observation['error']>): Match {
  const isNamed =
    claim.kind === 'error' && (!claim.error || types.includes(claim.error) || ANY_ERROR.includes(claim.error));
  if (!isOwn) return isNamed && types[0] === claim.error ? 'same' : 'unread';
  const isUnintended = types.some((type) => UNINTENDED_ERRORS.test(type));
  if (claim.kind !== 'error') {
    if (claim.text.includes(types[0] ?? '') || (message && claim.text.includes(message))) return 'same';
    const { value, rest = '' } = leadingValue(claim.text) ?? {};
    if (!value || /error|exception|invalid/i.test(claim.text) || (claim.form === 'bare' && rest.trim()))
      return 'unread';
    return isUnintended ? 'unsure' : 'differs';
  }
  if (!isNamed) return isUnintended && types[0] !== 'TypeError' ? 'unsure' : 'differs';
  const said = claim.text.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (message.includes(said.replace(/\.$/, '')) || fitsText(said, message)) return 'same';
  return said.includes(message.replace(/\.$/, '')) ? 'unsure' : 'differs';
}
