import { count, type Finding } from '@exgen/protocol';
import type { Target, WitnessGroup } from '@exgen/witnesses';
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
  const input = target.showInput(witness.input);
  const [expected, got] = [target.showOutcome(witness.outcomes.at(-1) ?? {}), target.showOutcome(witness.got)];
  return {
    message: `${describeResult(input, expected, target)}. ${describeChange(mutant)} it ${withVerb(got)}, and every test passes.`,
    ...locate(mutant),
    witness: { input, expected, got },
  };
}

export function lazyFinding(target: Target, { kind, witness, copies }: LazyProgram): Finding {
  const input = target.showInput(witness.input);
  const expected = target.showOutcome(witness.outcomes.at(-1) ?? {});
  const got = copies ? target.showOutcome(copies.outcomes.at(-1) ?? {}) : 'no answer';
  const program = copies
    ? `A program that always ${withVerb(got)}`
    : "A table of the statement's examples has no answer for it, and";
  return {
    message: `${describeResult(input, expected, target)}. ${program} passes every test.`,
    category: kind,
    witness: { input, expected, got },
  };
}

/** It names no program, since findings are published. */
export function submissionFinding(
  target: Target,
  { witness, programs }: WitnessGroup,
  passing: number,
  isDisputed: boolean,
): Finding & Required<Pick<Finding, 'witness'>> {
  const input = target.showInput(witness.input);
  const [expected, got] = [target.showOutcome(witness.outcomes.at(-1) ?? {}), target.showOutcome(witness.got)];
  const others = `Of ${count(passing, 'program')} that pass every test, ${programs.length} differ there, and one ${withVerb(got)}.`;
  const doubt = isDisputed ? ' Nearly all agree on that, so the input is unfair or the solution is wrong.' : '';
  return {
    message: `${describeResult(input, expected, target)}. ${others}${doubt}`,
    category: isDisputed ? 'disputed' : 'programs',
    witness: { input, expected, got },
  };
}

export function unreachedFinding(target: Target, { mutant, reachedBy }: Holes['unreached'][number]): Finding {
  const example = reachedBy ? ` \`${cut(target.showInput(reachedBy.input))}\` does.` : '';
  return { ...locate(mutant), diff: undefined, message: `No test reaches this code.${example}` };
}

function locate(mutant: Mutant): Pick<Finding, 'category' | 'file' | 'line' | 'diff'> {
  const { kind, source, line } = mutant;
  return { category: kind, file: `solution/${source.path}`, line, diff: unifiedDiff(source.text, mutatedText(mutant)) };
}

function describeResult(input: string, expected: string, { judgesItself }: Target): string {
  return `${judgesItself ? `On the input ${cut(input)} the solution` : `\`${cut(input)}\``} ${withVerb(expected)}`;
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
  if (kind === 'statement' || !after) return `Without ${code(before)} on line ${line}`;
  return before
    ? `With ${code(edit.text)} for ${code(before)} on line ${line}`
    : `With ${code(after)} added on line ${line}`;
}

function cut(text: string, longest = LONGEST_VALUE): string {
  return text.length > longest ? `${text.slice(0, longest)}...` : text;
}
