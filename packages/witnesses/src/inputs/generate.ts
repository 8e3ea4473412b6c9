import type { Input } from '@exgen/languages';
import { calleeOf } from './known.ts';
import type { Material } from './material.ts';
import { redraw } from './redraw.ts';
import { sizeOf, smallestFirst } from './size.ts';
import { boundaryInputs, changeAtRandom, withoutStep } from './vary.ts';

/** Of each function. */
const MOST_BOUNDARY_SEEDS = 8;
const TRIES_FOR_EACH = 8;
/** A test that is larger than this is no longer read. */
const LARGEST = 400;

/** Up to `count` new inputs that `accepts` lets through: half of them at boundaries, and the rest made at random. */
export function generateInputs(material: Material, count: number, accepts: (input: Input) => boolean): Input[] {
  const { known, random } = material;
  const seeds = smallestFirst(known.inputs, (each) => each).filter((each, at) => at < 3 || sizeOf(each) < LARGEST);
  const groups = [...Map.groupBy(seeds, (input) => calleeOf(input.at(-1) as Input[number])).values()];
  const seen = new Set(known.inputs.map((input) => JSON.stringify(input)));
  const chosen: Input[] = [];
  const offer = (whole: Input): boolean => {
    const input = withoutUnusedObjects(whole);
    const key = JSON.stringify(input);
    const isTaken = !seen.has(key) && accepts(input);
    seen.add(key);
    if (isTaken) chosen.push(input);
    return isTaken;
  };

  // The functions take turns, so that one with many tests does not use up the count.
  const queues = groups.map((group) => {
    const some = [...group.slice(0, 2), ...random.shuffle(group.slice(2))].slice(0, MOST_BOUNDARY_SEEDS);
    return oneOfEach(some.map((seed) => random.shuffle(boundaryInputs(seed, material))));
  });
  for (const input of oneOfEach(queues).slice(0, TRIES_FOR_EACH * count)) if (chosen.length < count / 2) offer(input);

  for (let tries = 0; tries < TRIES_FOR_EACH * count && chosen.length < count && groups.length > 0; tries++) {
    const group = groups[tries % groups.length] as Input[];
    let input = random.pick(group) as Input;
    if (random.integer(0, 2) === 0) input = redraw(input, material);
    else for (let changes = random.integer(1, 3); changes > 0; changes--) input = changeAtRandom(input, material);
    if (sizeOf(input) < Math.max(LARGEST, sizeOf(group[0] as Input)) && offer(input)) group.push(input);
  }
  return chosen;
}

/** A list that has lost an object no longer needs the step that made it. */
function withoutUnusedObjects(input: Input): Input {
  return input.reduceRight(
    (rest, { kind }, at) => (kind === 'new' && at < rest.length - 1 && withoutStep(rest, at)) || rest,
    input,
  );
}

function oneOfEach<T>(lists: readonly (readonly T[])[]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
