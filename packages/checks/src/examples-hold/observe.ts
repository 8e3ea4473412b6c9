import type { Tree } from '@exgen/files';
import type { Call, Observation, Probe } from '@exgen/languages';
import type { Solution } from './example.ts';
import type { Step } from './steps.ts';
import { leadingValue } from './values/value.ts';

const PRINTS = /^(?:print(?:ln|f)?|puts|putchar)$/;

/** Runs examples on the solution, and gives what each of their steps did. */
export type Observe = (examples: Step[][], seed?: number) => Promise<Map<Step, Observation>>;

export function observer(probe: Probe, files: Tree, solution: Solution, timeLimitMs: number): Observe {
  return async (examples, seed = 0) => {
    const inputs = examples.map((steps) => ({ calls: toCalls(steps, solution) }));
    const observations = (await probe.run(files, inputs, { timeLimitMs, seed })).flat();
    const called = examples.flat().filter(({ statement }) => statement);
    return new Map(called.flatMap((step, index) => (observations[index] ? [[step, observations[index]]] : [])));
  };
}

export function toCalls(steps: Step[], solution: Solution): Call[] {
  return steps.flatMap((step) => toCall(step, steps, solution));
}

function toCall({ statement, claim, isExpectation }: Step, example: Step[], { callables }: Solution): Call | [] {
  if (!statement) return [];
  const whole = example.find((each) => !each.statement && each.claim)?.claim;
  const namesakes = callables.filter(({ name }) => name === statement.callee);
  const isVoid =
    namesakes.length > 0 ? namesakes.every(({ givesValue }) => !givesValue) : PRINTS.test(statement.callee ?? '');
  const wantsValue =
    statement.kind === 'expression' && !isVoid && !!(claim || whole || isExpectation || !statement.callee);
  const { value } = leadingValue((claim ?? whole)?.text ?? '') ?? {};
  const sequence = value?.kind === 'named' ? value.inner : value;
  return { statement, wantsValue, items: sequence && 'items' in sequence ? sequence.items?.length : undefined };
}
