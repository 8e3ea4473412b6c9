import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder, isIgnored, parsePart, readSource } from '@exgen/files';
import { compareText, digestJson, ExgenError, type Problem, problemsError, suggest } from '@exgen/protocol';
import { type CorpusItem, type EntryFiles, readEntry } from './entry.ts';
import { CorpusInfo } from './schema.ts';

const INFO_FILE = 'corpus.yaml';
const LABEL_FILE = /\.ya?ml$/i;
const ZIP_FILE = /\.zip$/i;

export interface Corpus extends CorpusInfo {
  digest: string;
  /** By part and exercise, each exercise before its overlays. */
  items: CorpusItem[];
}

export interface CorpusFilter {
  part?: string[];
  /** Names, in which `*` stands for any text. */
  exercise?: string[];
}

/** Reads a whole corpus and applies every overlay, or reports all its mistakes at once. */
export async function readCorpus(folder: string): Promise<Corpus> {
  if (!existsSync(join(folder, INFO_FILE)))
    throw new ExgenError(
      'input',
      `${folder} is not a corpus: it has no ${INFO_FILE}. Name the folder that contains one.`,
    );
  const problems: Problem[] = [];
  const info = parsePart(readSource(join(folder, INFO_FILE)), [], CorpusInfo, problems);
  const items: CorpusItem[] = [];
  const parts = namesIn(folder).filter((name) => isFolder(join(folder, name)));
  for (const entry of parts.flatMap((part) => listEntries(folder, part, problems))) {
    try {
      items.push(...(await readEntry(entry, problems)));
    } catch (error) {
      if (!(error instanceof ExgenError && error.kind === 'input')) throw error;
      const whole = { file: entry.exercisePath, message: error.message };
      problems.push(...(error.problems.length > 0 ? error.problems : [whole]));
    }
  }
  problems.push(...findDuplicates(items));
  if (!info || problems.length > 0) throw problemsError(problems);
  if (items.length === 0)
    throw new ExgenError(
      'input',
      `${folder} contains no exercise. Put each in a part, as <part>/<name>/ and <part>/<name>.yaml.`,
    );
  return { ...info, digest: digestJson(items.map(({ facts, digest }) => [facts, digest])), items };
}

/** A name that selects nothing is refused, so that a typo does not shrink the figures unnoticed. */
export function selectItems({ items }: Corpus, filter: CorpusFilter): CorpusItem[] {
  let selected = items;
  for (const key of ['part', 'exercise'] as const) {
    const names = [...new Set(selected.map(({ facts }) => facts[key]))];
    const wanted = filter[key]?.flatMap((pattern) => {
      const matches = names.filter((name) => name === pattern || new Bun.Glob(pattern).match(name));
      if (matches.length > 0) return matches;
      const where = selected === items ? 'The corpus' : `The part ${filter.part?.join(', ')}`;
      throw new ExgenError('input', `${where} has no ${key} "${pattern}". ${suggest(pattern, names)}`);
    });
    if (wanted) selected = selected.filter(({ facts }) => wanted.includes(facts[key]));
  }
  return selected;
}

/** Pairs each exercise with its label file. Either one without the other is reported. */
function listEntries(corpus: string, part: string, problems: Problem[]): EntryFiles[] {
  const paths = namesIn(join(corpus, part)).flatMap((name) => {
    const path = join(corpus, part, name);
    if (isFolder(path)) return [{ exercise: name, path, isLabel: false }];
    const ending = LABEL_FILE.exec(name) ?? ZIP_FILE.exec(name);
    return ending ? [{ exercise: name.slice(0, ending.index), path, isLabel: LABEL_FILE.test(name) }] : [];
  });
  return [...Map.groupBy(paths, ({ exercise }) => exercise)].flatMap(([exercise, own]) => {
    const [labelFile, exercisePath] = [true, false].map(
      (wanted) => own.find(({ isLabel }) => isLabel === wanted)?.path,
    );
    if (labelFile && exercisePath && own.length === 2) return [{ part, exercise, exercisePath, labelFile }];
    const message = !labelFile
      ? `It has no label. Add ${exercise}.yaml beside it.`
      : exercisePath
        ? `There is more than one exercise or label file called ${exercise}. Keep one of each.`
        : `There is no exercise ${exercise}/ or ${exercise}.zip beside it.`;
    problems.push({ file: labelFile ?? exercisePath ?? part, message });
    return [];
  });
}

/** Duplicates would count one verdict twice, or label it both ways. An overlay that changes nothing is one. */
function findDuplicates(items: readonly CorpusItem[]): Problem[] {
  const [ids, idByDigest] = [new Set<string>(), new Map<string, string>()];
  const problems: Problem[] = [];
  for (const { facts, digest, place } of items) {
    const duplicate = idByDigest.get(digest);
    if (ids.has(facts.id)) problems.push({ ...place, message: `There are two items ${facts.id}. Rename one.` });
    else if (duplicate)
      problems.push({ ...place, message: `${facts.id} has the same files and case as ${duplicate}.` });
    else idByDigest.set(digest, facts.id);
    ids.add(facts.id);
  }
  return problems;
}

function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && !isIgnored(name))
    .sort(compareText);
}
