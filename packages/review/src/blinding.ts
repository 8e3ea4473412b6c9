import type { AttemptRow, PlannedSystem } from '@exgen/protocol';
import type { ItemView } from './item-view.ts';

/** Shorter names are also the names of variables. */
const SHORTEST_NAME = 3;

/** The first place at which a candidate names its own system or model. */
export interface BlindingLeak {
  item: string;
  name: string;
  file: string;
  line: number | null;
}

/** As the plan and the adapter name them. */
export function modelNames({ model, system }: AttemptRow, systems: readonly PlannedSystem[]): string[] {
  return [model, systems.find(({ id }) => id === system)?.parameters.model].filter((name) => typeof name === 'string');
}

export function findBlindingLeak(
  { id, brief, heading, files }: ItemView,
  attempts: readonly AttemptRow[],
  systems: readonly PlannedSystem[],
): BlindingLeak | undefined {
  const names = attempts
    .flatMap((row) => [row.attempt_id, row.system, ...modelNames(row, systems).flatMap(namesOfModel)])
    // Every system may repeat a word of the brief.
    .filter((name) => name.length >= SHORTEST_NAME && !asWord([name]).test(brief));
  if (names.length === 0) return undefined;
  const pattern = asWord(names);
  const places = [
    { file: 'exercise.json', text: heading, hasLines: false },
    ...files.flatMap(({ path, text }) => [
      { file: path, text, hasLines: true },
      { file: path, text: path.replace(/^[^/]*/, ''), hasLines: false },
    ]),
  ];
  for (const { file, text, hasLines } of places) {
    const match = pattern.exec(text);
    const line = match && hasLines ? text.slice(0, match.index).split('\n').length : null;
    if (match) return { item: id, name: match[0], file, line };
  }
  return undefined;
}

/** Of `vendor/family-4`: the whole, both parts, and the family. */
function namesOfModel(model: string): string[] {
  const parts = model.split('/');
  return [model, ...parts, /^\p{L}*/u.exec(parts.at(-1) ?? '')?.[0] ?? ''];
}

function asWord(names: readonly string[]): RegExp {
  const choices = names.toSorted((a, b) => b.length - a.length).map((name) => RegExp.escape(name));
  return new RegExp(`(?<!\\p{L})(?:${choices.join('|')})(?!\\p{L})`, 'iu');
}
