import { z } from 'zod';
import type { Breakdown } from '../suite/framework.ts';

/** A value that a program gave, in the same form for every language. A number keeps all of its digits. */
export type Value =
  | { kind: 'none' }
  | { kind: 'bool'; value: boolean }
  | { kind: 'number'; text: string }
  | { kind: 'text'; text: string }
  | { kind: 'list' | 'set'; items: Value[] }
  | { kind: 'map'; entries: [Value, Value][] }
  /** `texts` are the ways in which it prints itself. */
  | { kind: 'object'; name: string; texts: string[]; fields: [Value, Value][]; items?: Value[]; isConstant?: boolean };

/** A truth value, a number, a string or a character, as the languages with braces write it. */
export function scalarLiteral(value: Value, type: string): string | undefined {
  if (value.kind === 'bool') return `${value.value}`;
  if (value.kind === 'number') return value.text;
  if (value.kind !== 'text') return undefined;
  const quoted = JSON.stringify(value.text);
  return /^char(acter)?$/i.test(type) ? `'${quoted.slice(1, -1).replace("'", "\\'")}'` : quoted;
}

/** What a program did on one call, or on one text on stdin. */
export interface Observation {
  value?: Value;
  printed: string;
  /** `types` are its class and those above it. `isOwn`: it came out of the program's code. */
  error?: { types: string[]; message: string; isOwn: boolean };
  /** It ended the program, or did not end. */
  breakdown?: Breakdown;
  /** Why a run on stdin crashed. */
  cause?: string;
  /** It ran, and gave more than a report has room for. */
  isCut?: boolean;
}

const Given: z.ZodType<Value> = z.lazy(() => {
  const pairs = z.array(z.tuple([Given, Given]));
  return z.union([
    z.null().transform((): Value => ({ kind: 'none' })),
    z.boolean().transform((value): Value => ({ kind: 'bool', value })),
    z.string().transform((text): Value => ({ kind: 'text', text })),
    z.array(Given).transform((items): Value => ({ kind: 'list', items })),
    z.object({ number: z.string() }).transform(({ number }): Value => ({ kind: 'number', text: number })),
    z.object({ set: z.array(Given) }).transform(({ set }): Value => ({ kind: 'set', items: set })),
    z.object({ map: pairs }).transform(({ map }): Value => ({ kind: 'map', entries: map })),
    z
      .object({
        name: z.string(),
        texts: z.array(z.string()),
        fields: pairs,
        items: z.array(Given).optional(),
        isConstant: z.boolean().optional(),
      })
      .transform((object): Value => ({ kind: 'object', ...object })),
  ]);
});

const TestReport = z.object({
  value: Given.optional(),
  printed: z.string(),
  error: z.object({ types: z.array(z.string()), message: z.string(), isOwn: z.boolean() }).optional(),
});

/** From the message of a runner's test: `observed`, the task's number, and JSON. */
export function readObservation(message: string): [number, Observation] | undefined {
  const [, id, json = ''] = /observed (\d+) (\{.*)/.exec(message) ?? [];
  if (!id) return undefined;
  try {
    // Numbers keep their digits, of which a double has too few.
    const exactly = (_: string, value: unknown, context?: { source?: string }): unknown =>
      typeof value === 'number' ? { number: context?.source } : value;
    return [Number(id), TestReport.parse(JSON.parse(json, exactly))];
  } catch {
    return [Number(id), { printed: '', isCut: true }];
  }
}
