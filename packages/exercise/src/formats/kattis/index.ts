import { basename, dirname, join } from 'node:path';
import { decodeText, type Tree, textOf } from '@exgen/files';
import { detectLanguage, LANGUAGE_NAMES } from '@exgen/languages';
import { count, ExgenError, listSome } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, unsupported } from '../../format.ts';
import { type Constants, fillIn, fillInTree, readConstants } from './constants.ts';
import { byPlace, Flags, readGroups } from './groups.ts';
import { isPython2, usualName, withUsualNames } from './programs.ts';
import { readSubmissions, type Submission } from './submissions.ts';
import { compareSettings } from './validator.ts';

const UNSUPPORTED_TYPES = ['interactive', 'multi-pass', 'submit-answer'];
const CHECKER = 'checker';
/** The format's "typical system default". */
const USUAL_MEMORY_MB = 2048;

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
      time_resolution: z.number().positive().optional(),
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
    if (folder.folders.includes('static_validator')) throw unsupported('static validators');
    const isLegacy = problem_format_version.startsWith('legacy');
    const constants = readConstants(folder.file('problem.yaml'), join(folder.path, 'problem.yaml'));
    const readFolder = async (name: string): Promise<Tree> =>
      folder.folders.includes(name) ? (await folder.enter(name)).tree(folder) : new Map();
    const readPrograms = async (name: string): Promise<Tree> => fillInTree(await readFolder(name), constants);
    const imported = new ImportedExercise();
    imported.contest = { memoryMb: limits?.memory ?? USUAL_MEMORY_MB };

    const data = await readFolder('data');
    for (const [path, content] of data)
      if (/^(sample|secret)\/.*\.(in$|ans$|files\/)/.test(path)) imported.add(`tests/${path}`, content, `data/${path}`);
    const groups = readGroups(data, join(folder.path, 'data'), constants);
    const validatorFolder = folder.folders.find(
      (name) =>
        name === 'output_validator' || (name === 'output_validators' && (!isLegacy || kinds.includes('custom'))),
    );
    if (!validatorFolder && kinds.includes('custom'))
      throw new ExgenError('input', 'It asks for custom validation, and has no output validator.');
    if (validatorFolder) addChecker(imported, await readPrograms(validatorFolder), validatorFolder);
    for (const own of folder.folders.filter((each) => /^input_(format_)?validators$/.test(each)))
      addInputValidators(imported, await readPrograms(own), own);

    const hasOwnScores = !!validatorFolder && (kinds.includes('score') || kinds.includes('scoring'));
    const [reference, ...others] = addSubmissions(imported, await readPrograms('submissions'), folder, hasOwnScores);
    const statedTitle = await addStatement(imported, folder, constants);
    imported.setSettings({
      title:
        (typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {})[0])) || statedTitle || folder.name,
      language: reference.language,
      framework: 'io',
      main: reference.main,
      compare: compareSettings(groups, validator_flags ?? [], validatorFolder && CHECKER),
      test_args: byPlace(groups, ({ args }) => args),
      input_validator_args: byPlace(groups, (group) => group.input_validator_args ?? group.input_validator_flags),
      limits: {
        seconds: limits?.time_limit ?? domjudgeSeconds(folder),
        time_multiplier: limits?.time_multiplier ?? limits?.time_multipliers?.ac_to_time_limit ?? (isLegacy ? 5 : 2),
        time_resolution: limits?.time_resolution,
        memory_mb: limits?.memory,
      },
      programs: others.map(({ path, expect, language, main }) => ({
        path: `programs/${path}`,
        expect,
        language,
        main,
      })),
      credits,
    });
    return imported;
  },
};

/** Gives them with the solution first. */
function addSubmissions(
  imported: ImportedExercise,
  tree: Tree,
  folder: Folder,
  hasOwnScores: boolean,
): [Submission, ...Submission[]] {
  const { submissions, leftOut } = readSubmissions(
    withUsualNames(tree),
    join(folder.path, 'submissions'),
    hasOwnScores,
  );
  for (const [reason, paths] of leftOut)
    imported.notes.push(`Left out ${count(paths.length, 'submission')} ${reason}: ${listSome(paths)}.`);
  const rank = ({ isModel, language }: Submission): number => (isModel ? -1 : LANGUAGE_NAMES.indexOf(language));
  const [reference] = submissions.filter(({ expect }) => expect === 'accepted').sort((a, b) => rank(a) - rank(b));
  if (!reference)
    throw new ExgenError(
      'input',
      `It has no accepted submission in a language that exgen runs (${LANGUAGE_NAMES.join(', ')}).`,
    );
  const ownNames = new Map([...tree.keys()].map((path) => [tree.has(usualName(path)) ? path : usualName(path), path]));
  const originOf = (path: string): string => join('submissions', ownNames.get(path) ?? path);
  for (const each of submissions) {
    const { path, files } = each;
    const source = files.size === 1 && files.has(basename(path)) ? dirname(path) : path;
    const target = each === reference ? 'solution' : join('programs', source);
    for (const [file, content] of files) imported.add(join(target, file), content, originOf(join(source, file)));
  }
  imported.notes.push(`The solution is ${originOf(reference.path)}.`);
  return [reference, ...submissions.filter((each) => each !== reference)];
}

function addChecker(imported: ImportedExercise, validator: Tree, folder: string): void {
  const sources = [...validator.keys()].filter(
    (path) => detectLanguage([usualName(path)]) || /(^|\/)(build|run)$/.test(path),
  );
  const programs = new Set(sources.map((path) => (path.includes('/') ? path.split('/')[0] : '.')));
  if (programs.size === 0 || isPython2(validator)) throw unsupported('output validators in this language');
  if (programs.size > 1 && folder === 'output_validators')
    throw unsupported('several output validators for one problem');
  for (const [path, content] of validator)
    imported.add(join('tests', CHECKER, usualName(path)), content, join(folder, path));
}

/** Python 2 gets an ending of its own, by which the checks know that they cannot run it. */
function addInputValidators(imported: ImportedExercise, validators: Tree, folder: string): void {
  for (const files of Map.groupBy(validators, ([path]) => path.split('/')[0]).values()) {
    const rename = isPython2(new Map(files)) ? (path: string): string => path.replace(/\.py$/, '.py2') : usualName;
    for (const [path, content] of files)
      imported.add(join('tests/input_validators', rename(path)), content, join(folder, path));
  }
}

/** DOMjudge keeps the time limit in files of its own. */
function domjudgeSeconds(folder: Folder): number | undefined {
  const text = (name: string): string => decodeText(folder.file(name) ?? new Uint8Array()) ?? '';
  const stated = text('.timelimit').trim() || /^timelimit\s*=\s*['"]?([\d.]+)/m.exec(text('domjudge-problem.ini'))?.[1];
  return Number(stated) > 0 ? Number(stated) : undefined;
}

/** English where there is a choice, and LaTeX as it is. Gives the title that a LaTeX statement names. */
async function addStatement(
  imported: ImportedExercise,
  folder: Folder,
  constants: Constants,
): Promise<string | undefined> {
  const own = ['statement', 'problem_statement'].find((name) => folder.folders.includes(name));
  if (!own) return undefined;
  const tree = (await folder.enter(own)).tree(folder);
  const rank = (name: string): number => (/^problem\.(en\.)?\w+$/.test(name) ? 0 : 2) + (name.endsWith('.md') ? 0 : 1);
  const [file] = [...tree.keys()]
    .filter((name) => /^problem\.(.+\.)?(md|tex)$/.test(name))
    .sort((a, b) => rank(a) - rank(b));
  if (!file) return undefined;
  const form = file.endsWith('.tex') ? /\\constant\{([\w.]+)\}/g : undefined;
  imported.add(STATEMENT, fillIn(textOf(tree, file), constants, form), join(own, file));
  return /\\problemname\{([^}]+)\}/.exec(textOf(tree, file))?.[1];
}
