import { type ExerciseKind, isExercismTrack, listTrack, readExercismExercise, toBundle } from '@exgen/exercise';
import { fileNameOf, nest } from '@exgen/files';
import { type Case, ExgenError } from '@exgen/protocol';
import { stringify } from 'yaml';
import { addFiles, withSchema } from './new-folder.ts';

export interface Imported {
  imported: string[];
  skipped: { id: string; reason: string }[];
}

/** Turns an Exercism track into bundles, a dataset with one case for each, and a study that replays them. */
export function importTrack(track: string, out: string, kinds: readonly ExerciseKind[]): Imported {
  if (!isExercismTrack(track)) {
    throw new ExgenError(
      'input',
      `${track} is no Exercism track. Name the folder that holds config.json and exercises/.`,
    );
  }
  const files = new Map<string, Uint8Array>();
  const cases: Case[] = [];
  const skipped: Imported['skipped'] = [];
  for (const kind of kinds) {
    for (const { slug, folder, listed } of listTrack(track, kind)) {
      try {
        const { exercise, blurb } = readExercismExercise(folder, listed?.name);
        const { title, language } = exercise.settings;
        const labels = {
          kind,
          status: listed?.status ?? 'unlisted',
          ...(listed?.difficulty && { difficulty: `${listed.difficulty}` }),
        };
        cases.push({ id: slug, title, brief: blurb, language, tags: listed?.practices ?? [], labels });
        for (const [path, content] of nest(toBundle(exercise), `exercises/${fileNameOf(slug)}`))
          files.set(path, content);
      } catch (error) {
        if (!(error instanceof ExgenError)) throw error;
        skipped.push({ id: slug, reason: error.message });
      }
    }
  }
  if (cases.length === 0)
    throw new ExgenError(
      'input',
      `No exercise of ${track} could be imported. ${skipped[0]?.reason ?? 'It holds none.'}`,
    );
  const id = `exercism-${cases[0]?.language}`;
  const systems = [{ id: 'exercism', adapter: 'replay', parameters: { from: './exercises' } }];
  files.set('dataset.yaml', withSchema(stringify({ id, cases }, { lineWidth: 0 }), 'dataset', out));
  files.set('benchmark.yaml', withSchema(stringify({ id, dataset: './dataset.yaml', systems }), 'benchmark', out));
  addFiles(files, out);
  return { imported: cases.map((each) => each.id), skipped };
}
