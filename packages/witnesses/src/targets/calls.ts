import { textOf } from '@exgen/files';
import type { Deviation, Input, Outcome, RecordedInput, Recording, Replay, ReplayDriver, Step } from '@exgen/languages';
import { allTerms, objectsUsed } from '@exgen/languages';
import { distinct } from '../inputs/known.ts';
import type { Target } from './target.ts';

const [EFFORT, MOST_KNOWN] = [300, 200];

/** `isReadable` tells the fields that a student must have. Undefined if no call of the tests can be replayed. */
export async function openCalls(
  driver: ReplayDriver,
  replay: Replay,
  recordings: Record<'tests' | 'examples', Recording>,
  isReadable: (field: string) => boolean,
): Promise<Target | undefined> {
  const { tests, examples } = recordings;
  const recorded = [...tests.inputs.slice(0, MOST_KNOWN), ...examples.inputs.slice(0, MOST_KNOWN)];
  const inputs = recorded.map((each) => withFields(each, isReadable));
  const observed = await replay.observe(inputs);
  // A test may have set a field, patched a module or written a file, none of which is recorded.
  const replayed = recorded.map(({ outcomes: before }, at): RecordedInput[] => {
    const outcomes = observed[at];
    const isFaithful = outcomes && before.every((outcome, step) => agrees(outcome, outcomes[step]));
    return isFaithful ? [{ input: inputs[at] as Input, outcomes }] : [];
  });
  const tested = replayed.slice(0, Math.min(MOST_KNOWN, tests.inputs.length)).flat();
  if (tested.length === 0) return undefined;
  return {
    tested,
    examples: replayed.slice(Math.min(MOST_KNOWN, tests.inputs.length)).flat(),
    isComplete: tested.length === tests.inputs.length && tests.incomplete.size === 0,
    isCheap: true,
    effort: EFFORT,
    judgesItself: false,
    accepts: () => true,
    observe: (some) => replay.observe(some),
    async repeats(some) {
      // In another order, for state that outlives a call, and with another seed.
      const again = await replay.observe(some.map(({ input }) => input).reverse(), 1);
      return some.map(({ outcomes }, at) => Bun.deepEquals(outcomes, again.at(-1 - at)));
    },
    async compare(programs, some, limits) {
      const inputs = some.map(({ input }) => input);
      const mutants = programs.flatMap(({ files, changed }) =>
        changed ? { path: changed, text: textOf(files, changed) } : [],
      );
      if (mutants.length === programs.length) return replay.compare({ ...limits, inputs, programs: mutants });
      // Each in a process of its own, since nothing is known of what they do to it.
      const all: Deviation[][] = [];
      for (const { files } of programs) {
        const results = await replay.observe(inputs, 0, files);
        all.push(
          results.flatMap((outcomes, input) =>
            Bun.deepEquals(outcomes, some[input]?.outcomes) ? [] : { input, outcomes: outcomes ?? null },
          ),
        );
      }
      return all;
    },
    showInput: (input) =>
      spellInput(driver, input)
        .map(({ variable, code }) => (variable ? `${variable} = ${code}` : code))
        .join('; '),
    showOutcome: (outcome) => showOutcome(driver, outcome),
  };
}

/** Each step as an expression, with the name under which later steps use its result. */
export function spellInput(driver: ReplayDriver, input: Input): { variable: string | undefined; code: string }[] {
  const used = [...new Set(input.flatMap(objectsUsed))].sort((a, b) => a - b);
  const bases = used.map((id) => {
    const type = input[id]?.kind === 'new' ? input[id].name : 'Result';
    return /^[A-Z]/.test(type) ? type.replace(/^[A-Z]+/, (start) => start.toLowerCase()) : `${type}Object`;
  });
  const variable = (id: number): string => {
    const base = bases[used.indexOf(id)] ?? '';
    const namesakes = used.filter((_, at) => bases[at] === base);
    return namesakes.length > 1 ? `${base}${namesakes.indexOf(id) + 1}` : base;
  };
  return input.map((step, at) => ({
    variable: used.includes(at) ? variable(at) : undefined,
    code: driver.spellStep(step, variable),
  }));
}

function showOutcome(driver: ReplayDriver, { value, error, printed, changed }: Outcome): string {
  const spell = (term: NonNullable<Outcome['value']>): string => driver.spell(term, () => 'an object');
  if (error) return error.types[0] ? `throws ${error.types[0]}` : 'crashes';
  if (changed)
    return `leaves ${changed
      .filter((term) => allTerms(term).length > 1 || 'items' in term)
      .map(spell)
      .join(', ')}`;
  return value && (value.kind !== 'none' || !printed) ? spell(value) : `prints ${JSON.stringify(printed)}`;
}

/** A test reads a field without a call, so each input ends by reading those of its objects. */
function withFields({ input, outcomes }: RecordedInput, isReadable: (field: string) => boolean): Input {
  const objects = outcomes.flatMap(({ value }, at) => (value?.kind === 'object' ? { ...value, at } : []));
  const firsts = objects.filter(({ id }, at) => objects.findIndex((each) => each.id === id) === at);
  const reads = firsts.slice(-3).flatMap(({ fields = [], at }) => {
    const owner = input[at]?.kind === 'new' ? input[at].name : undefined;
    return fields.filter(isReadable).map((name): Step => ({ kind: 'get', name, owner, receiver: at, args: [] }));
  });
  return [...input, ...distinct(reads)];
}

function agrees({ value, error }: Outcome, replayed: Outcome | undefined): boolean {
  if (error || replayed?.error) return error?.types[0] === replayed?.error?.types[0];
  const isPlain = value && allTerms(value).every(({ kind }) => kind !== 'object' && kind !== 'opaque');
  return !isPlain || Bun.deepEquals(value, replayed?.value);
}
