import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { changedFiles, isEncrypted, isPlainPath, parseJson, readText, valueAt } from '@exgen/files';
import { type DatasetInfo, Digest, digestJson, fileError, listSome, type Problem } from '@exgen/protocol';
import { z } from 'zod';

export const SEAL_FORMAT = 1;

/** The first file within a sealed one. Once opened, it marks its folder. */
export const RECORD_FILE = 'exgen-seal.json';

export const [SEALED_SUFFIX, DIGEST_SUFFIX] = ['.sealed.age', '.seal.json'];

const Path = z.string().refine(isPlainPath);

/** A seal's digest is that of this record. The salt keeps it from confirming a guess at the files. */
const SealRecord = z.strictObject({
  format: z.literal(SEAL_FORMAT),
  salt: z.string(),
  dataset: Path,
  files: z.record(Path, Digest),
});
export type SealRecord = z.infer<typeof SealRecord>;

/** Undefined when the text is not a record. */
export function parseRecord(text: string, file: string): SealRecord | undefined {
  const value = parseJson(text);
  refuseNewer(value, file);
  const { data } = SealRecord.safeParse(value);
  return data && Object.hasOwn(data.files, data.dataset) ? data : undefined;
}

export function refuseNewer(value: unknown, file: string): void {
  const format = valueAt(value, ['format']);
  if (typeof format !== 'number' || format <= SEAL_FORMAT) return;
  const message = `It has format ${format}, and this exgen reads up to ${SEAL_FORMAT}.`;
  throw fileError(file, message, 'Upgrade exgen.');
}

export function refuseSealed(file: string): void {
  const sealed = file.endsWith(DIGEST_SUFFIX) ? `${file.slice(0, -DIGEST_SUFFIX.length)}${SEALED_SUFFIX}` : file;
  if (!isEncrypted(sealed)) return;
  const message = sealed === file ? 'This dataset is still sealed.' : 'This is only the digest of a sealed dataset.';
  const suggestion = `Open it with "exgen dataset open ${sealed} --identity FILE --out DIR", and name the dataset in DIR.`;
  throw fileError(file, message, suggestion);
}

/**
 * Any dataset in an opened folder is sealed, so that an edited copy is withheld too. Only the very files that were
 * sealed have the seal's digest.
 */
export function readSeal(path: string, warnings: Problem[]): Partial<Pick<DatasetInfo, 'visibility' | 'seal'>> {
  const file = [path, realpathSync(path)].find((each) => existsSync(join(dirname(each), RECORD_FILE)));
  if (file === undefined) return {};
  const recordFile = join(dirname(file), RECORD_FILE);
  const record = parseRecord(readText(recordFile), recordFile);
  if (!record) throw fileError(recordFile, 'It is damaged.', 'Open the dataset again.');
  const changed = record.dataset === basename(file) ? changedFiles(record.files, dirname(file)) : [basename(file)];
  // Through a link, the files that it names are looked for beside the link.
  const isBeside = file === path || Object.keys(record.files).length === 1;
  if (changed.length === 0 && isBeside) return { visibility: 'sealed', seal: digestJson(record) };
  const message = `It is not what was sealed (${listSome(changed) || 'it is read through a link'}), so a release will not show the seal.`;
  warnings.push({ file: path, message, suggestion: 'To keep the seal, open the dataset again.' });
  return { visibility: 'sealed' };
}
