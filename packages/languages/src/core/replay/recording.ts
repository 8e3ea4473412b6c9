import { parseJson } from '@exgen/files';
import { z } from 'zod';
import { allTerms, type Input, Outcome, objectsUsed, renumber, Step } from './terms.ts';

const LONGEST_SEQUENCE = 40;

/** An input, with what the solution did on it when it was recorded. */
export interface RecordedInput {
  input: Input;
  outcomes: Outcome[];
}

export interface Recording {
  inputs: RecordedInput[];
  /** The names of the functions of which a call is not among the inputs, such as one that was passed a function. */
  incomplete: Set<string>;
}

const Line = z.object({ step: Step, outcome: Outcome });
type Line = z.infer<typeof Line>;

/** Calls that share an object make one input. */
export function readRecording(text: string): Recording {
  const lines = text.split('\n').flatMap((line) => Line.safeParse(parseJson(line)).data ?? []);
  const incomplete = new Set<string>();
  const inputs = groupByObjects(lines).flatMap((group): RecordedInput | [] => {
    const input = replayablePrefix(group);
    for (const { step } of group.slice(input.length)) incomplete.add(step.name);
    return input.length > 0 ? { input, outcomes: group.slice(0, input.length).map(({ outcome }) => outcome) } : [];
  });
  return { inputs: [...new Map(inputs.map((each) => [JSON.stringify(each.input), each])).values()], incomplete };
}

function groupByObjects(lines: readonly Line[]): Line[][] {
  const parents = lines.map((_, at) => at);
  const rootOf = (at: number): number => {
    let root = at;
    while (parents[root] !== root) root = parents[root] as number;
    parents[at] = root;
    return root;
  };
  const firstSeen = new Map<number, number>();
  for (const [at, { step, outcome }] of lines.entries()) {
    const given = outcome.value?.kind === 'object' ? [outcome.value.id] : [];
    for (const id of [...objectsUsed(step), ...given]) parents[rootOf(at)] = rootOf(firstSeen.getOrInsert(id, at));
  }
  return [...Map.groupBy(lines, (_, at) => rootOf(at)).values()];
}

/** Up to the first step that has an argument which cannot be made again. */
function replayablePrefix(lines: readonly Line[]): Input {
  const madeAt = new Map<number, number>();
  const input: Input = [];
  for (const { step, outcome } of lines.slice(0, LONGEST_SEQUENCE)) {
    const isOpaque = step.args.flatMap(allTerms).some(({ kind }) => kind === 'opaque');
    if (isOpaque || objectsUsed(step).some((id) => !madeAt.has(id))) break;
    input.push(renumber(step, (id) => madeAt.get(id) as number));
    const id = outcome.value?.kind === 'object' ? outcome.value.id : undefined;
    // A function that gives back the list it was passed may as well give a new one, so later steps use its result.
    if (id !== undefined && (!madeAt.has(id) || (step.kind === 'call' && step.receiver === undefined)))
      madeAt.set(id, input.length - 1);
  }
  return input;
}
