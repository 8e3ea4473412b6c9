import { readFileSync } from 'node:fs';
import { displayPath, hasSystemName, parseJson } from '@exgen/files';
import { formatIssues, type Problem, parseWith, requireKnownFormat } from '@exgen/protocol';
import { ARCHIVE_FORMAT, ArchiveIndex, type Bag, Day, DECLARATION, LABELS, LIMITS, TAGS } from './format.ts';
import type { Unpacked } from './unpack.ts';

/** Checks a bag against its manifests and its index. Undefined when there are problems, which are added to `problems`. */
export function checkBag(archive: string, unpacked: Unpacked, problems: Problem[]): Bag | undefined {
  const readTag = (tag: string): string => {
    const file = unpacked.get(tag);
    return file && file.size <= LIMITS.tagBytes ? readFileSync(file.copy, 'utf8').replace(/\r\n?/g, '\n') : '';
  };
  const flag = (file: string, message: string): void => {
    if (!problems.some((each) => each.file === file)) problems.push({ file, message });
  };
  const sums = readTag(TAGS.manifest);
  const found: Unpacked = new Map(
    [...unpacked].filter(([path]) => !hasSystemName(path) || sums.includes(` ${path}\n`)),
  );
  const info = readTag(TAGS.info);
  const label = (name: string): string | undefined => new RegExp(`^${name}:(.*)$`, 'im').exec(info)?.[1]?.trim();
  const format = Number(label(LABELS.format));
  requireKnownFormat(`The archive ${displayPath(archive)}`, format, ARCHIVE_FORMAT);
  for (const tag of Object.values(TAGS)) if (!found.has(tag)) flag(tag, 'It is missing.');
  const payload: Unpacked = new Map([...found].filter(([path]) => path.startsWith('data/')));
  const tags: Unpacked = new Map([...found].filter(([path]) => !payload.has(path) && path !== TAGS.tagManifest));
  const refused = new Set(problems.map(({ file }) => file));
  for (const [manifest, files] of [[TAGS.tagManifest, tags] as const, [TAGS.manifest, payload] as const]) {
    if (!found.has(manifest)) continue;
    for (const problem of checkManifest(manifest, readTag(manifest), files))
      if (!refused.has(problem.file)) problems.push(problem);
  }
  if (problems.length > 0) return undefined;

  const bytes = payload.values().reduce((sum, { size }) => sum + size, 0);
  const retainUntil = label(LABELS.retention) ?? null;
  if (readTag(TAGS.declaration).trim() !== DECLARATION.trim()) flag(TAGS.declaration, 'It does not declare BagIt 1.0.');
  if (format !== ARCHIVE_FORMAT) flag(TAGS.info, `It has no ${LABELS.format}, so this bag is not from exgen.`);
  if (label('Payload-Oxum') !== `${bytes}.${payload.size}`) flag(TAGS.info, 'Its Payload-Oxum is not that of data/.');
  if (retainUntil !== null && !Day.safeParse(retainUntil).success)
    flag(TAGS.info, `Its ${LABELS.retention} is not a date.`);
  const index = parseWith(ArchiveIndex, parseJson(readTag(TAGS.index)));
  if (!index.ok) flag(TAGS.index, formatIssues(index.issues.slice(0, 5)));
  if (!index.ok || problems.length > 0) return undefined;
  const indexed = new Set(index.value.entries.flatMap(({ type, path }) => (type === 'file' ? [path] : [])));
  for (const file of indexed) if (!payload.has(file)) problems.push({ file, message: 'It is missing.' });
  for (const file of payload.keys())
    if (!indexed.has(file)) problems.push({ file, message: `It is not listed in ${TAGS.index}.` });
  return problems.length > 0 ? undefined : { format, retainUntil, index: index.value, files: payload.size, bytes };
}

function* checkManifest(manifest: string, text: string, files: Unpacked): Generator<Problem> {
  const listed = new Set<string>();
  for (const [at, line] of text.split('\n', 2 * LIMITS.entries).entries()) {
    if (line === '') continue;
    const [, sum, file] = /^([0-9a-f]{64})[ \t]+(\S.*)$/i.exec(line) ?? [];
    if (!sum || !file || listed.has(file)) {
      yield { file: manifest, line: at + 1, message: 'This line is not a checksum, or repeats a file.' };
      continue;
    }
    listed.add(file);
    if (!files.has(file)) yield { file, message: 'It is missing.' };
    else if (files.get(file)?.sum !== sum.toLowerCase()) yield { file, message: 'It does not match its checksum.' };
  }
  for (const file of files.keys()) if (!listed.has(file)) yield { file, message: `It is not listed in ${manifest}.` };
}
