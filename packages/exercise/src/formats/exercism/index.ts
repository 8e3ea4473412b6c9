import { dirname, extname, join } from 'node:path';
import { encodeText, parseJson, textOf, toJson } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, sourceText, unsupported } from '../../format.ts';
import { trimmedPassage } from '../../origins.ts';
import { byExtension, TRACKS } from './tracks.ts';

const CONFIG = '.meta/config.json';
const STATEMENT_PARTS = ['.docs/introduction.md', '.docs/instructions.md', '.docs/instructions.append.md'];

const texts = z.array(z.string()).default([]);

const ExerciseConfig = z.object({
  blurb: z.string().optional(),
  authors: texts,
  contributors: texts,
  source: z.string().optional(),
  source_url: z.string().optional(),
  custom: z.record(z.string(), z.unknown()).default({}),
  files: z.object({ solution: texts, test: texts, example: texts, exemplar: texts }),
});

const Listing = z.array(
  z.object({
    slug: z.string(),
    name: z.string().optional(),
    difficulty: z.number().optional(),
    practices: texts,
    status: z.string().default('active'),
  }),
);

const TrackConfig = z.object({ exercises: z.object({ practice: Listing.default([]), concept: Listing.default([]) }) });

export const exercism: ExerciseFormat = {
  id: 'exercism',
  name: 'Exercism',
  detect: async (folder) =>
    folder.folders.includes('.meta') && (await folder.enter('.meta')).files.includes('config.json'),
  async read(folder) {
    const tree = folder.tree();
    const { text: configText, note } = repairConfig(textOf(tree, CONFIG));
    const { files, blurb, custom, ...credits } = readSettingsFile(
      encodeText(configText),
      join(folder.path, CONFIG),
      ExerciseConfig,
    );
    const track = TRACKS.find(({ extension }) => files.solution.some((path) => path.endsWith(extension)));
    if (!track) throw unsupported(`Exercism's track for ${extname(files.solution[0] ?? '') || 'these'} files`);
    const feature = track.unsupported?.(custom);
    if (feature) throw unsupported(feature);
    const imported = new ImportedExercise();
    if (note) imported.notes.push(note);
    const edited = (path: string, edit?: (source: string) => string): Uint8Array | string =>
      edit?.(sourceText(tree, path)) ?? (tree.get(path) as Uint8Array);
    // The lists of files are incomplete, so everything outside the dot-folders is taken.
    for (const [path, content] of [...tree].filter(([name]) => !name.startsWith('.'))) {
      if (files.test.includes(path) || track.belongsToTests(path)) {
        const switchOn =
          path.endsWith(track.extension) && dirname(path) !== 'test-framework' ? track.switchOn : undefined;
        imported.add(`tests/${path}`, edited(path, switchOn), path);
      } else for (const part of ['starter', 'solution']) imported.add(`${part}/${path}`, content, path);
    }
    const listed = [...files.example, ...files.exemplar].filter((path) => tree.has(path));
    const reference = track.reference?.([...tree.keys()], files.solution) ?? byExtension(listed, files.solution);
    if (reference.length === 0) throw new ExgenError('input', 'It has no reference solution in .meta/.');
    for (const [from, to] of reference) imported.add(`solution/${to}`, edited(from, track.moveReference), from);
    const parts = STATEMENT_PARTS.filter((path) => tree.has(path));
    const passages = parts.flatMap((origin) => [{ text: '\n' }, trimmedPassage(textOf(tree, origin), origin)]);
    if (parts.length > 0) imported.addPassages(STATEMENT, passages.slice(1));
    imported.setSettings({
      title: folder.name.replaceAll('-', ' ').replace(/\b\w/g, (letter) => letter.toUpperCase()),
      language: track.language,
      credits,
    });
    imported.showsTests = track.showsTests ?? false;
    imported.blurb = blurb?.trim();
    imported.isRefactoring = imported.blurb?.startsWith('Refactor ') ?? false;
    imported.registerTests = (paths) => {
      const before = textOf(tree, CONFIG);
      const config = JSON.parse(configText);
      config.files.test = [...files.test, ...paths];
      return { files: [{ path: CONFIG, before, text: toJson(config) }] };
    };
    return imported;
  },
};

/** A comma that is missing at the end of a line can have only one meaning, and tracks have such files. */
function repairConfig(text: string): { text: string; note?: string } {
  const repaired = text.replace(/(?<=["\]}])(?=\s*\n\s*")/g, ',');
  const isRepaired = parseJson(text) === undefined && parseJson(repaired) !== undefined;
  return isRepaired ? { text: repaired, note: `${CONFIG} lacks a comma, and was read as if it had it.` } : { text };
}

/** What a track's own list says of its exercises, by `<kind>/<slug>`. Undefined when `folder` is not a track. */
export function readTrackListing(folder: Folder): Map<string, z.infer<typeof Listing>[number]> | undefined {
  if (!folder.files.includes('config.json') || !folder.folders.includes('exercises')) return undefined;
  const { exercises } = readSettingsFile(folder.file('config.json'), join(folder.path, 'config.json'), TrackConfig);
  return new Map(
    Object.entries(exercises).flatMap(([kind, listing]) => listing.map((entry) => [`${kind}/${entry.slug}`, entry])),
  );
}
