import type { Example, Solution } from './example.ts';
import { relevant } from './relevance.ts';
import { type Step, StepReader } from './steps.ts';

/** An example, ready to run. */
export interface Script {
  steps: Step[];
  origin: Example['origin'];
  /** The ways to set up the variables that it takes from earlier examples, likeliest first. There is at least one. */
  setUps: Step[][];
}

const [MOST_STEPS, MOST_EARLIER] = [600, 30];

/** The examples that claim something of the solution. */
export async function buildScripts(examples: readonly Example[], solution: Solution): Promise<Script[]> {
  const reader = new StepReader(solution);
  const earlier: Step[][] = [];
  const scripts: Script[] = [];
  let room = MOST_STEPS;
  for (const example of examples) {
    const own = await reader.read({ ...example, entries: example.entries.slice(0, room) });
    if (example.origin === 'prose' && own.some((step) => isMention(step, solution))) continue;
    const setUps = findSetUps(own, earlier.slice(-MOST_EARLIER));
    const [setUp = []] = setUps;
    // A sentence does not say in which state it finds a variable.
    if (example.origin === 'prose' && setUp.length > 0) continue;
    const steps = relevant(setUp, own, solution);
    if (example.origin === 'code') earlier.push(own);
    if (!steps.some(({ claim }) => claim)) continue;
    room -= setUp.length + steps.length;
    if (room < 0) break;
    scripts.push({ steps, origin: example.origin, setUps });
  }
  return scripts;
}

/** "`parse()`" names a function that takes arguments. */
function isMention({ statement }: Step, { callables }: Solution): boolean {
  const namesakes = callables.filter(({ name }) => name === statement?.callee);
  const needsArguments = namesakes.length > 0 && namesakes.every(({ parameters }) => parameters.length > 0);
  return needsArguments && /\(\s*\)$/.test(statement?.code ?? '');
}

/** The variables that these steps use before they declare them. */
function freeIn(steps: readonly Step[]): Set<string> {
  const [free, declared] = [new Set<string>(), new Set<string>()];
  for (const { statement } of steps) {
    const { variables = [], declares = [] } = statement ?? {};
    for (const name of variables) {
      const isDeclaration = declares.includes(name) && variables.indexOf(name) === variables.lastIndexOf(name);
      if (!declared.has(name) && !isDeclaration) free.add(name);
    }
    for (const name of declares) declared.add(name);
  }
  return free;
}

/** An example may go on where the last one ended, or start again from the set-up, with or without its calls. */
function findSetUps(steps: Step[], earlier: readonly Step[][]): Step[][] {
  const choose = (keep: (step: Step, isDeclaring: boolean) => boolean): Step[] => {
    const needed = freeIn(steps);
    const chosen: Step[] = [];
    for (const example of earlier.toReversed()) {
      const declares = (step: Step): boolean => step.statement?.declares.some((name) => needed.has(name)) ?? false;
      const isDeclaring = example.some(declares);
      for (const step of example.toReversed()) {
        const { statement } = step;
        const isUsing = statement?.variables.some((name) => needed.has(name) && known.has(name));
        if (!statement || step.isExpectation || !(declares(step) || (isUsing && keep(step, isDeclaring)))) continue;
        for (const name of statement.declares) needed.delete(name);
        for (const name of freeIn([step])) needed.add(name);
        chosen.unshift(step);
      }
    }
    return chosen.map((step) => ({ ...step, claim: undefined, mayThrow: step.claim?.kind === 'error' }));
  };
  const known = new Set(
    earlier.flat().flatMap(({ statement }) => (statement?.kind === 'import' ? [] : (statement?.declares ?? []))),
  );
  const all = [choose(() => true), choose((step, isDeclaring) => isDeclaring && !step.claim), choose(() => false)];
  return all.filter((setUp, index) => setUp.length !== all[index - 1]?.length);
}
