import { basename, dirname } from 'node:path';
import { addFiles, nest, toFileName, withSchema } from '@exgen/files';
import { type Case, ExgenError } from '@exgen/protocol';
import { stringify } from 'yaml';
import { readBundle } from './bundle.ts';
import { findExercises } from './find.ts';
import { openFolder } from './folder.ts';
import { readTrackListing } from './formats/exercism/index.ts';
import { platformFeatures } from './platform-features.ts';

interface ImportedCases {
  imported: string[];
  skipped: { id: string; reason: string }[];
}

/**
 * Turns exercises into bundles, a dataset with one case for each, and a study that replays them. Of an Exercism track
 * it takes the practice exercises and, with `concept`, the others too.
 */
export async function importExercises(path: string, out: string, { concept = false } = {}): Promise<ImportedCases> {
  const folder = await openFolder(path);
  const listing = readTrackListing(folder);
  const files = new Map<string, Uint8Array>();
  const cases: Case[] = [];
  let usesPlatform = false;
  const skipped: ImportedCases['skipped'] = [];
  for (const { path: own, name: id, read } of await findExercises(path)) {
    const kind = basename(dirname(own));
    if (listing && kind !== 'practice' && !(concept && kind === 'concept')) continue;
    try {
      if (cases.some((each) => each.id.toLowerCase() === id.toLowerCase()))
        throw new ExgenError('input', `${own} has the name of an earlier exercise.`);
      const { bundle, blurb } = await read();
      usesPlatform ||= platformFeatures(bundle).features.length > 0;
      const { title = id, language } = readBundle(bundle).settings ?? {};
      const listed = listing?.get(`${kind}/${id}`);
      const labels = listing && {
        kind,
        status: listed?.status ?? 'unlisted',
        ...(listed?.difficulty && { difficulty: `${listed.difficulty}` }),
      };
      cases.push({
        id,
        title: listed?.name ?? title,
        brief: blurb || `Write an exercise called "${title}".`,
        language,
        tags: listed?.practices,
        labels,
      });
      for (const [file, content] of nest(bundle, `exercises/${toFileName(id)}`)) files.set(file, content);
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      skipped.push({ id, reason: error.message });
    }
  }
  if (cases.length === 0)
    throw new ExgenError(
      'input',
      `No exercise of ${path} could be imported. ${skipped[0]?.reason ?? 'It contains none.'}`,
    );
  const id = listing ? `exercism-${cases[0]?.language}` : 'imported';
  const systems = [{ id: listing ? 'exercism' : 'imported', adapter: 'replay', parameters: { from: './exercises' } }];
  const evaluators = usesPlatform
    ? [{ id: 'checks', evaluator: 'checks', parameters: { platform_features: true } }]
    : undefined;
  files.set('dataset.yaml', withSchema(stringify({ id, cases }, { lineWidth: 0 }), 'dataset', out));
  files.set(
    'benchmark.yaml',
    withSchema(stringify({ id, dataset: './dataset.yaml', systems, evaluators }), 'benchmark', out),
  );
  addFiles(files, out);
  return { imported: cases.map((each) => each.id), skipped };
}
