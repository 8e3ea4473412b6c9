import { parseJson } from '@exgen/files';
import type { Amendment, PlanOutline, Reuse, Summary, TryRow } from '@exgen/protocol';
import { z } from 'zod';

export type Changes = NonNullable<Summary['changes']>;

export interface NamedPair {
  a: string;
  b: string;
  standing: 'planned' | 'added' | 'unplanned';
}

const Pairs = z.array(z.tuple([z.string(), z.string()]));

const SETTINGS: Record<string, string> = {
  contrasts: 'the list of comparisons',
  confidence: 'the confidence',
  primary: 'the deciding evaluator',
  strata: 'the list of strata',
};

/** What the amendments of a run changed, after those of the runs that it grew from, which `--reuse` would otherwise hide. */
export function listChanges(run: {
  tries: readonly TryRow[];
  amendments?: readonly Pick<Amendment, 'changes'>[];
  reuse?: readonly Pick<Reuse, 'run' | 'amendments'>[];
}): Changes {
  const { tries, amendments = [], reuse = [] } = run;
  const earlier = tries.some(({ reused_from }) => reused_from) ? reuse : [];
  return [
    ...earlier.map((each) => ({ run: each.run, changes: each.amendments })),
    { changes: amendments.flatMap(({ changes }) => changes) },
  ].filter(({ changes }) => changes.length > 0);
}

/** The pairs to compare. An amendment can add to the planned ones, and removes none. A plan that names none gets all. */
export function namePairs(
  { analysis, systems }: PlanOutline,
  changes: Changes,
): { named: NamedPair[]; hasAll: boolean } {
  const edits = changes.flatMap((each) => each.changes.flatMap(readContrasts));
  const first = edits[0]?.was ?? analysis.contrasts;
  const keys = (pairs: readonly (readonly string[])[]): Set<string> => new Set(pairs.map(pairKey));
  const added = keys(edits.flatMap(({ is }) => is)).difference(keys(first));
  const ids = new Set(systems.map(({ id }) => id));
  const known = keys(first);
  const named = [...first, ...analysis.contrasts.filter((pair) => !known.has(pairKey(pair)))]
    .filter((pair) => pair.every((id) => ids.has(id)))
    .map(([a, b]): NamedPair => ({ a, b, standing: added.has(pairKey([a, b])) ? 'added' : 'planned' }));
  return { named, hasAll: first.length === 0 || analysis.contrasts.length === 0 };
}

/** The same in either order. */
export function pairKey(pair: readonly string[]): string {
  return pair.toSorted().join(' ');
}

/** A run records a changed setting by its key and as JSON. */
export function inWords(text: string): string {
  const list = (json: string): string => {
    const items = z.array(z.union([z.string(), z.array(z.string())])).safeParse(parseJson(json)).data;
    if (!items) return json;
    return new Intl.ListFormat('en-GB').format(items.map((item) => [item].flat().join(' against '))) || 'empty';
  };
  return text
    .replace(/\banalysis\.(contrasts|confidence|primary|strata)\b/g, (_, key: string) => SETTINGS[key] ?? key)
    .replace(/(?<= (?:was|is|as) )\[(?:[[\],]|"(?:\\.|[^"\\])*")*\]/g, list)
    .replace(/(?<= (?:was|is|as) )"([\w-]+)"/g, '$1');
}

function readContrasts(change: string): Record<'was' | 'is', [string, string][]>[] {
  const [, before = '', after = ''] = /^analysis\.contrasts was (\S+), and is (\S+)$/.exec(change) ?? [];
  const [was, is] = [before, after].map((json) => Pairs.safeParse(parseJson(json)).data);
  return was && is ? [{ was, is }] : [];
}
