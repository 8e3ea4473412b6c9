import { z } from 'zod';

/**
 * An argument or a result, in a form that can be varied and then written as code again. `type` is the language's own
 * name for it, such as `tuple` or `long[]`, and only its driver reads that.
 */
export type Term =
  | { kind: 'none'; type?: string }
  | { kind: 'bool'; value: boolean }
  /** Finite, and exact in a double. Any other number is a `constant`. */
  | { kind: 'number'; value: number; isFloat?: boolean; type?: string }
  | { kind: 'text'; value: string; isCharacter?: boolean }
  /** The items of a set are in a fixed order. A `tuple` is meant to keep its length. */
  | { kind: 'list' | 'tuple' | 'set'; items: Term[]; type: string }
  | { kind: 'map'; entries: [Term, Term][]; type: string }
  /** What is never varied, as code: `Colour.RED`. */
  | { kind: 'constant'; code: string; module?: string }
  /**
   * An object of the program's own class. In a recording `id` tells objects apart, and `fields` names its public
   * fields. In an input it is the index of the step that gave the object.
   */
  | { kind: 'object'; id: number; fields?: string[] }
  /** A function, a mock, a file, or what is too large. */
  | { kind: 'opaque' };

/** One use of the program by a test. */
export interface Step {
  /** `get` reads a field or a property. */
  kind: 'call' | 'new' | 'get';
  /** Of the function, method or field. For `new`, of the class. */
  name: string;
  /** The class of a method. */
  owner?: string;
  /** Where a function or class is imported from. */
  module?: string;
  /** The object's `id`. */
  receiver?: number;
  args: Term[];
  /** The names of the last arguments, which are passed by keyword. */
  keywords?: string[];
  /** It gives a promise, and its outcome is that of awaiting it. */
  isAsync?: boolean;
}

/** Steps that run in order, and share their objects. */
export type Input = Step[];

/** What one step did. */
export interface Outcome {
  value?: Term;
  /** `types` are its class and those above it. `isRaised`: the program's own `raise` or `throw` made it. */
  error?: { types: string[]; isRaised: boolean };
  printed?: string;
  /** The arguments afterwards, if the step changed one and gave no value. */
  changed?: Term[];
}

const Term: z.ZodType<Term> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('none'), type: z.string().optional() }),
    z.object({ kind: z.literal('bool'), value: z.boolean() }),
    z.object({
      kind: z.literal('number'),
      value: z.number(),
      isFloat: z.boolean().optional(),
      type: z.string().optional(),
    }),
    z.object({ kind: z.literal('text'), value: z.string(), isCharacter: z.boolean().optional() }),
    z.object({ kind: z.enum(['list', 'tuple', 'set']), items: z.array(Term), type: z.string() }),
    z.object({ kind: z.literal('map'), entries: z.array(z.tuple([Term, Term])), type: z.string() }),
    z.object({ kind: z.literal('constant'), code: z.string(), module: z.string().optional() }),
    z.object({ kind: z.literal('object'), id: z.int(), fields: z.array(z.string()).optional() }),
    z.object({ kind: z.literal('opaque') }),
  ]),
);

export const Step: z.ZodType<Step> = z.object({
  kind: z.enum(['call', 'new', 'get']),
  name: z.string(),
  owner: z.string().optional(),
  module: z.string().optional(),
  receiver: z.int().optional(),
  args: z.array(Term),
  keywords: z.array(z.string()).optional(),
  isAsync: z.boolean().optional(),
});

export const Outcome: z.ZodType<Outcome> = z.object({
  value: Term.optional(),
  error: z.object({ types: z.array(z.string()), isRaised: z.boolean() }).optional(),
  printed: z.string().optional(),
  changed: z.array(Term).optional(),
});

/** The terms directly inside one. Of a map: each key, and then its value. */
export function childrenOf(term: Term): Term[] {
  if (term.kind === 'map') return term.entries.flat();
  return 'items' in term ? term.items : [];
}

/** A term and all that is inside it. */
export function allTerms(term: Term): Term[] {
  return [term, ...childrenOf(term).flatMap(allTerms)];
}

/** A copy in which `change` has replaced each term that has no others inside it. */
export function mapLeaves(term: Term, change: (leaf: Term) => Term): Term {
  const inner = (each: Term): Term => mapLeaves(each, change);
  if (term.kind === 'map') return { ...term, entries: term.entries.map(([key, item]) => [inner(key), inner(item)]) };
  return 'items' in term ? { ...term, items: term.items.map(inner) } : change(term);
}

/** The objects that a step uses. */
export function objectsUsed({ receiver, args }: Step): number[] {
  const inArguments = args.flatMap(allTerms).flatMap((term) => (term.kind === 'object' ? term.id : []));
  return receiver === undefined ? inArguments : [receiver, ...inArguments];
}

/** The same step, with other ids for its objects. */
export function renumber(step: Step, to: (id: number) => number): Step {
  const args = step.args.map((arg) =>
    mapLeaves(arg, (leaf) => (leaf.kind === 'object' ? { kind: 'object', id: to(leaf.id) } : leaf)),
  );
  return { ...step, args, ...(step.receiver !== undefined && { receiver: to(step.receiver) }) };
}
