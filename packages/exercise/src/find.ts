import { checkTree } from '@exgen/files';
import { ExgenError, messageOf } from '@exgen/protocol';
import { branchesOf, openPlace, type Place } from './folder.ts';
import type { Imported, Importer } from './format.ts';
import { artemisImporter } from './formats/artemis/read.ts';
import { bundleImporter } from './formats/bundle/index.ts';
import { exercismImporter } from './formats/exercism/index.ts';
import { kattisImporter } from './formats/kattis/index.ts';
import { looseImporter } from './formats/loose/index.ts';
import { type LooseParts, mayBeLoose } from './formats/loose/roles.ts';

/** The first that recognises a folder takes it. */
const IMPORTERS: readonly Importer[] = [
  exercismImporter,
  artemisImporter,
  kattisImporter,
  bundleImporter,
  looseImporter(),
];

const SEARCH_DEPTH = 8;

export interface FoundExercise {
  path: string;
  name: string;
  format: string;
  /** Throws an `input` error for an exercise that cannot be read, or is not supported. */
  read(): Promise<Imported>;
}

/** The exercises at a path: one, a folder of them at any depth, or a zip file of either. */
export async function findExercises(path: string, parts: LooseParts = {}): Promise<FoundExercise[]> {
  let place = await openPlace(path);
  const found = Object.values(parts).some(Boolean) ? [] : await search(place, SEARCH_DEPTH);
  if (found.length > 0) return found;
  while (place.files.length === 0 && place.folders.length === 1) place = await place.enter(place.folders[0] ?? '');
  const fallback = toFound(place, looseImporter(parts));
  await fallback.read().catch((error) => {
    if (!(error instanceof ExgenError)) throw error;
    throw new ExgenError(
      'input',
      `${path} holds no exercise in a format that exgen knows, and cannot be read as loose files: ${error.message}`,
    );
  });
  return [fallback];
}

/** The exercise that is the very folder or zip file at `path`, if its format is recognised. */
export async function exerciseAt(path: string): Promise<FoundExercise | undefined> {
  const found = await search(await openPlace(path), 1);
  return found.length === 1 ? found[0] : undefined;
}

async function search(place: Place, depth: number): Promise<FoundExercise[]> {
  for (const importer of IMPORTERS) if (await importer.recognises(place)) return [toFound(place, importer)];
  const found: FoundExercise[] = [];
  for (const name of depth > 0 ? branchesOf(place) : []) {
    try {
      found.push(...(await search(await place.enter(name), depth - 1)));
    } catch (error) {
      // One bad zip file, or one closed folder, must not hide the exercises beside it.
      found.push({
        path: `${place.path}/${name}`,
        name,
        format: 'unknown',
        read: () => Promise.reject(new ExgenError('input', messageOf(error))),
      });
    }
  }
  // What has a statement and tests is not passed over in silence, even if its files must then be named.
  return found.length === 0 && (await mayBeLoose(place)) ? [toFound(place, looseImporter())] : found;
}

function toFound(place: Place, importer: Importer): FoundExercise {
  return {
    path: place.path,
    name: place.name,
    format: importer.format,
    async read() {
      const imported = await importer.read(place);
      checkTree(imported.bundle);
      return imported;
    },
  };
}
