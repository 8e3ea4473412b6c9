import { existsSync, readdirSync } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { isSampleFolder } from '@exgen/datasets';
import { exerciseAt } from '@exgen/exercise';
import { displayPath, isFile, isFolder, isIgnored, toFileName, writeTree } from '@exgen/files';
import { type Adapter, DatasetConfig, ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { countInRelease, isReleaseFolder, replayAttempt, reviewRelease } from './release.ts';
import { replaySample, reviewSamples, savedIn } from './samples.ts';

const Parameters = z.strictObject({
  from: z
    .string()
    .min(1)
    .describe(
      'A folder that contains `<case>/` or `<case>/<repetition>/`, or zip files of those names, or a release. For the task `solution`, also a samples file or a dataset.',
    ),
  system: z.string().optional().describe('Where `from` is a release: the system whose attempts to deliver.'),
  partial: z.boolean().optional().describe('Samples may lack cases, which then count as failed, and have other ids.'),
  ...DatasetConfig.omit({ path: true, exclude: true, start_date: true, end_date: true }).shape,
});

/** Delivers candidates that were made elsewhere: by people, or by a system that exgen cannot call. */
export const replayAdapter: Adapter = {
  name: 'replay',
  version: '1',
  tasks: ['exercise', 'solution'],
  parameters: Parameters,
  spendsNothing: true,
  pathParameters: ['from'],
  // As for a dataset, so that a run whose samples need one can resume.
  paceParameters: ['encoding'],
  review(parameters, task, folder) {
    const { from, partial, system, ...reading } = Parameters.parse(parameters);
    const path = resolve(folder, from);
    if (isReleaseFolder(path)) return reviewRelease(path, system);
    if (system !== undefined)
      return [
        { key: 'system', message: `${from} is not a release.`, suggestion: 'Name the folder of one, or remove this.' },
      ];
    if (task === 'solution' && hasSamples(path)) return reviewSamples({ path, ...reading });
    if (!isFile(path)) return [];
    const suggestion = 'Name a folder that has a folder or a zip file for each case.';
    return [{ key: 'from', message: `${from} is a file.`, suggestion }];
  },
  countSamples(parameters, folder, ids) {
    const { from, partial = false, system, ...reading } = Parameters.parse(parameters);
    const path = resolve(folder, from);
    const isRelease = isReleaseFolder(path);
    if (!isRelease && hasSamples(path))
      return { ...savedIn({ path, ...reading }).count(ids), file: displayPath(path), isPartial: partial };
    const byCase = new Map(ids.map((id) => [id, isRelease ? countInRelease(path, system, id) : countSaved(path, id)]));
    return { byCase, unmatched: [], areReferences: false, file: displayPath(path), isPartial: partial };
  },
  async generate(request, { folder }) {
    const { task, parameters, repetition, output_dir } = request;
    const { id } = request.case;
    const { from, partial, system, ...reading } = Parameters.parse(parameters);
    const root = resolve(folder, from);
    if (isReleaseFolder(root)) return replayAttempt(root, system, request);
    if (task === 'solution' && hasSamples(root)) return replaySample({ path: root, ...reading }, from, request);
    if (!isFolder(root)) return { status: 'infrastructure_error', halt: true, message: `There is no folder ${from}.` };
    const saved = findSaved(root, id, repetition);
    if (!saved)
      return { status: 'failed', message: `${from} has no candidate for the case ${id}, repetition ${repetition}.` };
    try {
      const exercise = task === 'exercise' ? await exerciseAt(saved) : undefined;
      if (!isFolder(saved) && !exercise)
        return { status: 'failed', message: `${basename(saved)} does not contain one exercise.` };
      if (exercise && (exercise.format !== 'bundle' || !isFolder(saved))) {
        const { bundle, notes } = await exercise.read();
        writeTree(bundle, output_dir);
        return { status: 'completed', message: [`Read as ${exercise.format}.`, ...notes].join('\n') };
      }
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      return { status: 'failed', message: error.message };
    }
    // Links stay links, so that they are refused as they would be from any system.
    const source = await realpath(saved);
    await cp(source, output_dir, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => path === source || !isIgnored(basename(path)),
    });
    return { status: 'completed' };
  },
};

/** To list a large folder for each try would take minutes. */
const sampleFolders = new Map<string, boolean>();

function hasSamples(path: string): boolean {
  return isFile(path) || (isFolder(path) && sampleFolders.getOrInsertComputed(path, isSampleFolder));
}

function findSaved(root: string, caseId: string, repetition: number): string | undefined {
  const locate = (ending: string): string[] =>
    [toFileName(caseId), caseId].flatMap((name) => findEntry(root, `${name}${ending}`) ?? []);
  const folder = locate('').find(isFolder);
  if (!folder) return locate('.zip').find(isFile);
  const names = readdirSync(folder);
  const numbered = names.filter(
    (name) => /^\d+\.zip$/i.test(name) || (/^\d+$/.test(name) && isFolder(join(folder, name))),
  );
  const isCandidate = numbered.length === 0 || names.includes('statement.md') || names.includes('solution');
  const own = numbered.find((name) => Number.parseInt(name, 10) === repetition);
  if (own) return join(folder, own);
  return isCandidate ? folder : undefined;
}

/** A folder that is not numbered serves every repetition, and counts as one sample. */
function countSaved(root: string, caseId: string): number {
  let [amount, last] = [0, ''];
  for (let next = findSaved(root, caseId, 1); next && next !== last; next = findSaved(root, caseId, amount + 1))
    [amount, last] = [amount + 1, next];
  return amount;
}

/**
 * Finds a path as macOS and Windows would, so that a folder which was made there replays alike everywhere: in any
 * letter case, and with composed or decomposed accents. No path leads out of `root`.
 */
function findEntry(root: string, path: string): string | undefined {
  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  let found = root;
  for (const part of path.split('/')) {
    if (!isFolder(found)) return undefined;
    // To list a folder of many thousand cases for each of them would take minutes.
    const isThere = !/^\.{0,2}$/.test(part) && existsSync(join(found, part));
    const name = isThere ? part : readdirSync(found).find((each) => fold(each) === fold(part));
    if (name === undefined) return undefined;
    found = join(found, name);
  }
  return found;
}
