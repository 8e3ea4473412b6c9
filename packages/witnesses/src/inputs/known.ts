import type { Input, Step, Term } from '@exgen/languages';

/** A term in the arguments of a step. All items of a list have one `path`, such as `.mean/0/*`. */
export interface Position {
  path: string;
  term: Term;
  /** The step with another term here. */
  replace(term: Term): Step;
}

/** With so many different values, what they have in common is no chance. */
const ENOUGH_VALUES = 5;

export function calleeOf({ owner = '', name }: Pick<Step, 'owner' | 'name'>): string {
  return `${owner}.${name}`;
}

export function argumentPath(step: Step, index: number): string {
  const { args, keywords = [] } = step;
  return `${calleeOf(step)}/${keywords[index - (args.length - keywords.length)] ?? index}`;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Map([...items].map((item) => [JSON.stringify(item), item])).values()];
}

/** The inputs of the tests and the statement, and the values that they have at each path. */
export class KnownInputs {
  readonly inputs: readonly Input[];
  readonly #values = new Map<string, Term[]>();
  /** The paths of pairs, rows and objects, whose parts each have a meaning of their own. */
  readonly #records = new Set<string>();

  constructor(inputs: readonly Input[]) {
    this.inputs = inputs;
    const args = inputs.flat().flatMap((step) => step.args.map((term, at) => [argumentPath(step, at), term] as const));
    this.#collect(args);
  }

  paths(): string[] {
    return [...this.#values.keys()];
  }

  valuesAt(path: string): readonly Term[] {
    return this.#values.get(path) ?? [];
  }

  numbersAt(path: string): number[] {
    return this.valuesAt(path).flatMap((term) => (term.kind === 'number' ? term.value : []));
  }

  textsAt(path: string): string[] {
    return this.valuesAt(path).flatMap((term) => (term.kind === 'text' ? term.value : []));
  }

  hasManyValues(path: string): boolean {
    return this.valuesAt(path).length >= ENOUGH_VALUES;
  }

  /** How often one item follows another, in the collection nearest above the path. With few, their order is chance. */
  neighboursAt(path: string): number {
    const lists = this.valuesAt(path.slice(0, path.lastIndexOf('/*')));
    return lists.reduce((sum, list) => sum + ('items' in list ? Math.max(0, list.items.length - 1) : 0), 0);
  }

  isRecord(path: string): boolean {
    return this.#records.has(path);
  }

  positions(step: Step): Position[] {
    const below = (position: Position): Position[] => [
      position,
      ...this.parts(position.path, position.term).flatMap(([path, term, rebuild]) =>
        below({ path, term, replace: (other) => position.replace(rebuild(other)) }),
      ),
    ];
    return step.args.flatMap((term, at) =>
      below({ path: argumentPath(step, at), term, replace: (other) => ({ ...step, args: step.args.with(at, other) }) }),
    );
  }

  /** The terms directly inside one, each with its path and the way to replace it. */
  parts(path: string, term: Term): [path: string, part: Term, rebuild: (part: Term) => Term][] {
    const isRecord = this.isRecord(path);
    if ('items' in term)
      return term.items.map((item, at) => [
        `${path}/${isRecord ? at : '*'}`,
        item,
        (other) => ({ ...term, items: term.items.with(at, other) }),
      ]);
    if (term.kind !== 'map') return [];
    return term.entries.flatMap(([key, item], at) => {
      const put = (entry: [Term, Term]): Term => ({ ...term, entries: term.entries.with(at, entry) });
      const field = isRecord && key.kind === 'text' ? key.value : '*';
      const value: [string, Term, (part: Term) => Term] = [`${path}/${field}`, item, (other) => put([key, other])];
      return isRecord ? [value] : [[`${path}/key`, key, (other) => put([other, item])], value];
    });
  }

  #collect(terms: readonly (readonly [string, Term])[]): void {
    for (const [path, group] of Map.groupBy(terms, ([each]) => each)) {
      const values = distinct(group.map(([, term]) => term));
      this.#values.set(path, values);
      if (areRecords(values, path.includes('*'))) this.#records.add(path);
      this.#collect(values.flatMap((term) => this.parts(path, term).map(([inner, part]) => [inner, part] as const)));
    }
  }
}

function areRecords(values: readonly Term[], isNested: boolean): boolean {
  const collections = values.filter((term) => 'items' in term || term.kind === 'map');
  const outlines = collections.map((term) =>
    term.kind === 'map'
      ? term.entries.map(([key]) => (key.kind === 'text' ? key.value : NaN)).sort()
      : term.items.length,
  );
  const [first] = collections;
  if (!first || distinct(outlines).length > 1) return false;
  const parts = first.kind === 'map' ? first.entries.map(([, item]) => item) : first.items;
  const isMixed = new Set(parts.map(({ kind }) => kind).filter((kind) => kind !== 'none')).size > 1;
  if (first.kind === 'map')
    return first.entries.every(([key]) => key.kind === 'text') && (isMixed || isNested || collections.length > 1);
  const areTuples = collections.every(({ kind }) => kind === 'tuple');
  return isMixed || (areTuples && parts.length > 0 && (isNested || parts.length <= 3));
}
