import { basename, dirname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { detectLanguage, LANGUAGE_NAMES } from '@exgen/languages';
import { count, ExgenError, listSome } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, unsupported } from '../../format.ts';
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

export const kattis: ExerciseFormat = {
  id: 'kattis',
  name: 'Kattis',
  detect: ({ files, folders }) =>
    files.includes('problem.yaml') || (folders.includes('data') && folders.includes('submissions')),
  async read(folder) {
    const problem = readSettingsFile(folder.file('problem.yaml'), join(folder.path, 'problem.yaml'), Problem);
    const { problem_format_version, name, type, validation, validator_flags, limits, ...credits } = problem;
    const kinds = [...(type ?? []), ...(validation ?? [])];
    const refused = UNSUPPORTED_TYPES.find((kind) => kinds.includes(kind));
    if (refused) throw unsupported(`${refused} problems`);
    if (folder.folders.includes('include'))
      throw unsupported('problems that add code to each submission, through include/');
    const isLegacy = problem_format_version.startsWith('legacy');
    const readFolder = async (name: string): Promise<Tree> =>
      folder.folders.includes(name) ? (await folder.enter(name)).tree(folder) : new Map();
    const imported = new ImportedExercise();

    const data = await readFolder('data');
    for (const [path, content] of data)
      if (/^(sample|secret)\/.*\.(in|ans)$/.test(path)) imported.add(`tests/${path}`, content, `data/${path}`);
    const validatorFolder = folder.folders.find(
      (name) =>
        name === 'output_validator' || (name === 'output_validators' && (!isLegacy || kinds.includes('custom'))),
    );
    if (!validatorFolder && kinds.includes('custom'))
      throw new ExgenError('input', 'It asks for custom validation, and has no output validator.');
    if (validatorFolder) addChecker(imported, await readFolder(validatorFolder), validatorFolder);

    const { submissions, leftOut } = readSubmissions(
      await readFolder('submissions'),
      join(folder.path, 'submissions'),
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
    const sourceFolder = ({ path, files }: typeof reference): string =>
      files.size === 1 && files.has(basename(path)) ? dirname(path) : path;
    imported.addTree('solution', reference.files, join('submissions', sourceFolder(reference)));
    imported.notes.push(`The solution is submissions/${reference.path}.`);
    const others = submissions.filter((each) => each !== reference);
    for (const each of others)
      imported.addTree(join('programs', sourceFolder(each)), each.files, join('submissions', sourceFolder(each)));

    for (const own of folder.folders.filter((each) => /^input_(format_)?validators$/.test(each)))
      imported.addTree('tests/input_validators', await readFolder(own), own);
    const statedTitle = await addStatement(imported, folder);
    imported.setSettings({
      title:
        (typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {})[0])) || statedTitle || folder.name,
      language: reference.language,
      framework: 'io',
      compare: compareSettings(data, join(folder.path, 'data'), validator_flags ?? [], validatorFolder && CHECKER),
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

function addChecker(imported: ImportedExercise, validator: Tree, folder: string): void {
  const sources = [...validator.keys()].filter((path) => detectLanguage([path]));
  const programs = new Set(sources.map((path) => (path.includes('/') ? path.split('/')[0] : '.')));
  if (programs.size === 0) throw unsupported('output validators in this language');
  if (programs.size > 1 && folder === 'output_validators')
    throw unsupported('several output validators for one problem');
  imported.addTree(`tests/${CHECKER}`, validator, folder);
}

/** English where there is a choice, and LaTeX as it is. Gives the title that a LaTeX statement names. */
async function addStatement(imported: ImportedExercise, folder: Folder): Promise<string | undefined> {
  const own = ['statement', 'problem_statement'].find((name) => folder.folders.includes(name));
  if (!own) return undefined;
  const tree = (await folder.enter(own)).tree(folder);
  const rank = (name: string): number => (/^problem\.(en\.)?\w+$/.test(name) ? 0 : 2) + (name.endsWith('.md') ? 0 : 1);
  const [file] = [...tree.keys()]
    .filter((name) => /^problem\.(.+\.)?(md|tex)$/.test(name))
    .sort((a, b) => rank(a) - rank(b));
  if (!file) return undefined;
  imported.add(STATEMENT, textOf(tree, file), join(own, file));
  return /\\problemname\{([^}]+)\}/.exec(textOf(tree, file))?.[1];
}
