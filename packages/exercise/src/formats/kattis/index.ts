import { basename, dirname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { detectLanguage, LANGUAGE_NAMES } from '@exgen/languages';
import { count, ExgenError, listSome } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import type { Place } from '../../folder.ts';
import { Imported, type Importer, readSettingsFile, unsupported } from '../../format.ts';
import { readSubmissions } from './submissions.ts';
import { compareSettings, Flags } from './validator.ts';

const UNSUPPORTED_TYPES = ['interactive', 'multi-pass', 'submit-answer'];
const CHECKER = 'checker';

const Problem = z.object({
  problem_format_version: z.string().default('legacy'),
  name: z.union([z.string(), z.record(z.string(), z.string())]).nullish(),
  type: Flags,
  validation: Flags,
  validator_flags: Flags,
  source: z.unknown().optional(),
  license: z.unknown().optional(),
  author: z.unknown().optional(),
  credits: z.unknown().optional(),
  limits: z
    .object({
      time_limit: z.number().positive().optional(),
      time_multiplier: z.number().min(1).optional(),
      time_multipliers: z.object({ ac_to_time_limit: z.number().min(1).optional() }).nullish(),
      memory: z.int().min(16).optional(),
    })
    .nullish(),
});

export const kattisImporter: Importer = {
  format: 'Kattis',
  recognises: ({ files, folders }) =>
    files.includes('problem.yaml') || (folders.includes('data') && folders.includes('submissions')),
  async read(place) {
    const { problem_format_version, name, type, validation, validator_flags, limits, ...credits } = readSettingsFile(
      place.file('problem.yaml'),
      join(place.path, 'problem.yaml'),
      Problem,
    );
    const kinds = [...(type ?? []), ...(validation ?? [])];
    const refused = UNSUPPORTED_TYPES.find((kind) => kinds.includes(kind));
    if (refused) throw unsupported(`${refused} problems`);
    if (place.folders.includes('include'))
      throw unsupported('problems that add code to each submission, through include/');
    const isLegacy = problem_format_version.startsWith('legacy');
    const treeOf = async (folder: string): Promise<Tree> =>
      place.folders.includes(folder) ? (await place.enter(folder)).tree(place) : new Map();
    const imported = new Imported();

    const data = await treeOf('data');
    imported.addTree(
      'tests',
      new Map([...data].filter(([path]) => /^(sample|secret)\/.*\.(in|ans)$/.test(path))),
      'data',
    );
    const validatorFolder = place.folders.find(
      (folder) =>
        folder === 'output_validator' || (folder === 'output_validators' && (!isLegacy || kinds.includes('custom'))),
    );
    if (!validatorFolder && kinds.includes('custom'))
      throw new ExgenError('input', 'It asks for custom validation, and has no output validator.');
    if (validatorFolder) addChecker(imported, await treeOf(validatorFolder), validatorFolder);

    const { submissions, leftOut } = readSubmissions(
      await treeOf('submissions'),
      join(place.path, 'submissions'),
      !!validatorFolder && (kinds.includes('score') || kinds.includes('scoring')),
    );
    for (const [reason, paths] of leftOut)
      imported.notes.push(`Left out ${count(paths.length, 'submission')} ${reason}: ${listSome(paths)}.`);
    const [reference] = submissions
      .filter(({ expect }) => expect === 'accepted')
      .sort((a, b) => LANGUAGE_NAMES.indexOf(a.language) - LANGUAGE_NAMES.indexOf(b.language));
    if (!reference)
      throw new ExgenError(
        'input',
        `It has no accepted submission in a language that exgen runs (${LANGUAGE_NAMES.join(', ')}).`,
      );
    const folderOf = ({ path, files }: typeof reference): string =>
      files.size === 1 && files.has(basename(path)) ? dirname(path) : path;
    imported.addTree('solution', reference.files, join('submissions', folderOf(reference)));
    imported.notes.push(`The solution is submissions/${reference.path}.`);
    const others = submissions.filter((each) => each !== reference);
    for (const each of others)
      imported.addTree(join('programs', folderOf(each)), each.files, join('submissions', folderOf(each)));

    if (place.folders.some((folder) => /^input_(format_)?validators$/.test(folder)))
      imported.notes.push('Its input validators are not run.');
    const statedTitle = await addStatement(imported, place);
    imported.setSettings({
      title:
        (typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {})[0])) || statedTitle || place.name,
      language: reference.language,
      framework: 'io',
      compare: compareSettings(data, join(place.path, 'data'), validator_flags ?? [], validatorFolder && CHECKER),
      limits: {
        seconds: limits?.time_limit,
        time_multiplier: limits?.time_multiplier ?? limits?.time_multipliers?.ac_to_time_limit ?? (isLegacy ? 5 : 2),
        memory_mb: limits?.memory,
      },
      programs: others.map(({ path, expect, language }) => ({ path: `programs/${path}`, expect, language })),
      credits,
    });
    return imported;
  },
};

function addChecker(imported: Imported, validator: Tree, folder: string): void {
  const programs = new Set(
    [...validator.keys()]
      .filter((path) => detectLanguage([path]))
      .map((path) => (path.includes('/') ? path.split('/')[0] : '.')),
  );
  if (programs.size === 0) throw unsupported('output validators in this language');
  if (programs.size > 1 && folder === 'output_validators')
    throw unsupported('several output validators for one problem');
  imported.addTree(`tests/${CHECKER}`, validator, folder);
}

/** English where there is a choice, and LaTeX as it is. Gives the title that a LaTeX statement names. */
async function addStatement(imported: Imported, place: Place): Promise<string | undefined> {
  const folder = ['statement', 'problem_statement'].find((name) => place.folders.includes(name));
  if (!folder) return undefined;
  const tree = (await place.enter(folder)).tree(place);
  const rank = (name: string): number => (/^problem\.(en\.)?\w+$/.test(name) ? 0 : 2) + (name.endsWith('.md') ? 0 : 1);
  const [file] = [...tree.keys()]
    .filter((name) => /^problem\.(.+\.)?(md|tex)$/.test(name))
    .sort((a, b) => rank(a) - rank(b));
  if (!file) return undefined;
  imported.add(STATEMENT, textOf(tree, file), join(folder, file));
  return /\\problemname\{([^}]+)\}/.exec(textOf(tree, file))?.[1];
}
