import type { Outcome, RecordedInput } from '@exgen/languages';
import { count, type Finding } from '@exgen/protocol';
import type { Assumption, Target, WitnessGroup } from '@exgen/witnesses';
import { unifiedDiff } from '../diff.ts';
import type { Hole, Holes } from './holes.ts';
import type { LazyProgram } from './lazy.ts';
import { mutatedText } from './run.ts';
import type { Mutant } from './sample.ts';

const LONGEST_CODE = 40;
const LONGEST_VALUE = 200;

export function survivorFinding(mutant: Mutant): Finding {
  return { message: `${describeChange(mutant)}, every test still passes.`, ...locate(mutant) };
}

export function holeFinding(target: Target, { mutant, witness }: Hole): Finding {
  const message = (got: string): string => `${describeChange(mutant)} it ${got}, and every test passes.`;
  return { ...withWitness(target, witness, message), ...locate(mutant) };
}

export function lazyFinding(target: Target, { kind, witness, copies }: LazyProgram): Finding {
  const message = (got: string): string =>
    `${copies ? `A program that always ${got}` : "A table of the statement's examples has no answer for it, and"} passes every test.`;
  return { ...withWitness(target, { ...witness, got: copies?.outcomes.at(-1) }, message), category: kind };
}

export function assumptionFinding(target: Target, { action, argument, witness }: Assumption): Finding {
  const what = `${target.judgesItself ? 'value' : 'argument'} ${argument + 1}`;
  const message = (got: string): string => `A program that ${action} ${what} ${got}, and passes every test.`;
  return { ...withWitness(target, witness, message), category: 'assumption' };
}

/** It names no program, since findings are published. */
export function submissionFinding(
  target: Target,
  { witness, programs }: WitnessGroup,
  passing: number,
  isDisputed: boolean,
): Finding {
  const doubt = isDisputed ? ' Nearly all agree on that, so the input is unfair or the solution is wrong.' : '';
  const message = (got: string): string =>
    `${programs.length} of the ${count(passing, 'program')} that pass every test differ there, and one ${got}.${doubt}`;
  return { ...withWitness(target, witness, message), category: isDisputed ? 'disputed' : 'programs' };
}

/** `rest` words the wrong program, given what it does there, such as "gives 4". */
function withWitness(
  target: Target,
  { input, outcomes, got }: RecordedInput & { got?: Outcome },
  rest: (got: string) => string,
): Pick<Finding, 'message' | 'witness'> {
  const witness = {
    input: target.showInput(input),
    expected: target.showOutcome(outcomes.at(-1) ?? {}),
    got: got ? target.showOutcome(got) : 'no answer',
  };
  const [right = '', wrong = ''] = fromDifference(witness.expected, witness.got).map(withVerb);
  const subject = target.judgesItself ? `On the input ${cut(witness.input)} the solution` : `\`${cut(witness.input)}\``;
  return { message: `${subject} ${right}. ${rest(wrong)}`, witness };
}

/** Two long texts, without most of the start that they share, such as a prompt. */
function fromDifference(one: string, other: string): string[] {
  const start = /^(?:prints )?"/.exec(one)?.[0].length ?? 0;
  const differs = one.split('').findIndex((char, at) => char !== other[at]);
  const from = one.lastIndexOf(' ', differs - 12) + 1;
  return start > 0 && from > start + 20
    ? [one, other].map((text) => `${text.slice(0, start)}...${text.slice(from)}`)
    : [one, other];
}

export function unreachedFinding(target: Target, { mutant, reachedBy }: Holes['unreached'][number]): Finding {
  const found =
    reachedBy && withWitness(target, reachedBy, () => 'No test reaches the code for that, so a program may lack it.');
  return { ...locate(mutant), diff: undefined, message: 'No test reaches this code.', ...found };
}

function locate(mutant: Mutant): Pick<Finding, 'category' | 'file' | 'line' | 'diff'> {
  const { kind, source, line } = mutant;
  return { category: kind, file: `solution/${source.path}`, line, diff: unifiedDiff(source.text, mutatedText(mutant)) };
}

function withVerb(outcome: string): string {
  return `${/^(?:throws|prints|leaves|crashes)\b/.test(outcome) ? '' : 'gives '}${cut(outcome)}`;
}

function describeChange({ kind, source, line, fn, edits: [edit = { start: 0, end: 0, text: '' }] }: Mutant): string {
  const code = (text: string): string => `\`${cut(text.trim().replace(/\s+/g, ' '), LONGEST_CODE)}\``;
  const [before, after] = [source.text.slice(edit.start, edit.end), edit.text.replace(/^\{([\s\S]*)\}$/, '$1')];
  if (kind === 'gutted' && !after.includes('return')) return `With an empty ${fn?.qualifiedName}`;
  if (['gutted', 'constant-answer', 'argument'].includes(kind))
    return `With only ${code(after)} in ${fn?.qualifiedName}`;
  const truth = kind === 'dropped-case' ? /^(?:(true|1)|false|0)$/i.exec(after) : null;
  if (truth) return `With ${code(before)} ${truth[1] ? 'always' : 'never'} true on line ${line}`;
  if (kind === 'skipped-item') return `With an item of ${code(before)} skipped on line ${line}`;
  if (kind === 'statement' || !after) return `Without ${code(before)} on line ${line}`;
  return before
    ? `With ${code(edit.text)} for ${code(before)} on line ${line}`
    : `With ${code(after)} added on line ${line}`;
}

function cut(text: string, longest = LONGEST_VALUE): string {
  return text.length > longest ? `${text.slice(0, longest)}...` : text;
}
