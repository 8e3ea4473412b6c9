import { basename, join } from 'node:path';
import { decodeText, parseJson, subtree, type Tree, textOf, valueAt } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, readSettingsFile, unsupported } from '../../format.ts';
import type { Passage } from '../../origins.ts';
import { foldersUpFrom } from '../around.ts';
import { withoutMagics } from '../nbgrader/magics.ts';
import { readNotebook, sourceOf } from '../nbgrader/notebook.ts';
import { addRequirements } from '../requirements.ts';
import { solutionIn } from './answer.ts';
import { PAGE, type Page, readPage } from './page.ts';
import { methodWriter } from './write.ts';

const [INFO, ANSWER, TEST, SERVER, SHARED] = [
  'info.json',
  'tests/ans.py',
  'tests/test.py',
  'server.py',
  'serverFilesCourse',
];
const PARAMETER = /\{\{[#&{]?\s*params/;
const USES_DATA = /(?<![\w.])data\s*(\[\s*["']|\.get\()|\b(self|cls)\.data\b/;

const Info = z.object({
  title: z.string().nullish(),
  gradingMethod: z.string().default('Internal'),
  externalGradingOptions: z
    .object({
      image: z.string().default(''),
      entrypoint: z.union([z.string(), z.array(z.string())]).nullish(),
      serverFilesCourse: z.array(z.string()).default([]),
    })
    .prefault({}),
});

export const prairielearn: ExerciseFormat = {
  id: 'prairielearn',
  name: 'PrairieLearn',
  detect: ({ files }) => files.includes(INFO) && files.some((name) => name === PAGE || name === 'server.js'),
  whyNoExercise(folder) {
    const info = parseJson(decodeText(folder.file(INFO) ?? new Uint8Array()) ?? '');
    return info && valueAt(info, ['gradingMethod']) !== 'External'
      ? 'that PrairieLearn grades without running code'
      : undefined;
  },
  async read(folder) {
    const {
      title,
      gradingMethod,
      externalGradingOptions: grader,
    } = readSettingsFile(folder.file(INFO), join(folder.path, INFO), Info);
    if (gradingMethod !== 'External')
      throw new ExgenError('input', `Its grading method is ${gradingMethod}, so it runs no student's code.`);
    if (!/(^|\/)grader-python(:|@|$)/.test(grader.image))
      throw unsupported(
        `${grader.image ? `the grader ${grader.image}` : 'a question that names no grader'}. It runs prairielearn/grader-python`,
      );
    if (grader.entrypoint && `${grader.entrypoint}` !== '/python_autograder/run.sh')
      throw unsupported(`the entrypoint ${grader.entrypoint}`);
    const files = folder.tree();
    requireGradable(files);
    const test = textOf(files, TEST);
    const submitted = /^\s*student_code_file\s*=\s*["'](.+)["']/m.exec(test)?.[1] ?? 'user_code.py';
    const file = submitted.endsWith('.py') ? basename(submitted) : 'user_code.py';
    const listed = [...textOf(files, SERVER).matchAll(/["']name["']\s*:\s*["'](\w+)["']/g)].map(
      ([, name = '']) => name,
    );
    const page = await readPage(files, listed);
    const imported = new ImportedExercise();

    const answer = textOf(files, ANSWER);
    const handedIn = [
      ...(page.variables.names_from_user ?? listed),
      ...[...test.matchAll(/\.st\.(\w+)/g)].map(([, name = '']) => name),
    ];
    imported.addPassages(`solution/${file}`, [
      { text: setupImport(files) },
      solutionIn({ text: answer, origin: ANSWER }, handedIn, test),
    ]);
    const { starter, prose } = findStarter(
      files,
      page,
      submitted,
      /^\s*ipynb_key\s*=\s*["'](.+)["']/m.exec(test)?.[1] ?? '#grade',
    );
    const [leading, trailing] = ['leading', 'trailing'].map((end) => ({
      text: textOf(files, `tests/${end}_code.py`),
      origin: `tests/${end}_code.py`,
    })) as [Passage, Passage];
    // Functions that the wrapping gives are not the student's to write, even where the answer starts empty.
    if ((sourceOf(starter).trim() || /^def /m.test(leading.text)) && !PARAMETER.test(sourceOf(starter)))
      imported.addPassages(`starter/${file}`, [leading, ...starter, trailing]);
    else imported.lacks.add('starter');
    imported.addPassages(STATEMENT, [...page.statement, ...prose]);
    if (PARAMETER.test(sourceOf([...page.statement, ...starter])))
      imported.notes.push('What server.py fills into the statement or the starter is not checked.');

    if (!page.variables.names_from_user && !textOf(files, SERVER).includes('names_from_user'))
      imported.notes.push('It lists no names_from_user, which PrairieLearn needs. exgen has passed on every name.');

    const programs = [ANSWER, 'tests/initial_code.py', starter[0]?.origin];
    for (const [path, content] of files)
      if (path.startsWith('tests/') && !programs.includes(path)) imported.add(path, content, path);
    const code = [...files.keys()].filter((path) => /^tests\/.*\.py$/.test(path)).map((path) => textOf(files, path));
    const server = files.get(SERVER);
    // It may need PrairieLearn itself, so it runs only if the tests need what it makes.
    if (server && (code.some((text) => USES_DATA.test(text)) || /names_(for|from)_user/.test(textOf(files, SERVER))))
      imported.add(`tests/${SERVER}`, server, SERVER);
    await addShared(imported, folder, grader.serverFilesCourse);
    addRequirements(imported);
    imported.setSettings({
      title: title || folder.name,
      language: 'python',
      framework: 'prairielearn',
      variables: page.variables,
      reference: `${setupImport(files) && '\n'}${answer}`,
    });
    imported.testWriter = methodWriter(test, answer);
    return imported;
  },
};

/** PrairieLearn does not demand that ans.py is a solution: tests may have the right results themselves. */
function requireGradable(files: Tree): void {
  const [test, answer] = [textOf(files, TEST), textOf(files, ANSWER)];
  if (!test) throw new ExgenError('input', `It has no ${TEST}.`);
  const internal = /^\s*(?:from|import) (pl_(?:execute|result|main))\b/m.exec(test)?.[1];
  if (internal) throw unsupported(`tests that import the grader's own ${internal}`);
  const has = (text: string, pattern: string): boolean => new RegExp(`\\b${pattern}\\b`).test(text);
  const lacking = [...test.matchAll(/\.st\.([a-z]\w*)/gi)].find(
    ([, name]) => !has(answer, `${name}`) && !has(test, `ref\\.${name}`),
  )?.[1];
  if (lacking || !answer.replace(/#.*/g, '').trim())
    throw new ExgenError(
      'input',
      `${ANSWER} is not a solution: it ${lacking ? `does not define ${lacking}` : 'has no code'}. So its tests cannot be judged.`,
    );
}

/** exgen's calls import the solution alone. One that needs the variant's data must fail then, and not later in a call. */
function setupImport(files: Tree): string {
  if (USES_DATA.test(textOf(files, ANSWER))) return 'from setup_code import data';
  return textOf(files, 'tests/setup_code.py').replace(/#.*/g, '').trim() && 'from setup_code import *';
}

function findStarter(
  files: Tree,
  { editors }: Page,
  submitted: string,
  key: string,
): { starter: Passage[]; prose: Passage[] } {
  const editor = editors.find(({ name }) => name === submitted);
  if (editor) return { starter: [editor.starter], prose: [] };
  const isBare = !/<pl-/.test(textOf(files, PAGE));
  const origin = [`workspace/${submitted}`, ...(isBare ? ['tests/initial_code.py'] : [])].find((path) =>
    files.has(path),
  );
  if (!origin?.endsWith('.ipynb'))
    return { starter: origin ? [{ text: textOf(files, origin), origin }] : [], prose: [] };
  const { cells } = readNotebook(files.get(origin) as Uint8Array, origin);
  return {
    starter: cells
      .filter(({ type, lines }) => type === 'code' && sourceOf(lines).trim().startsWith(key))
      .flatMap(withoutMagics),
    prose: cells.filter(({ type }) => type === 'markdown').flatMap(({ lines }) => [{ text: '\n' }, ...lines]),
  };
}

async function addShared(imported: ImportedExercise, folder: Folder, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const course = foldersUpFrom(folder).find((each) => each.folder.folders.includes(SHARED));
  const shared = course ? (await course.folder.enter(SHARED)).tree() : new Map<string, Uint8Array>();
  for (const name of names.map((each) => join(each, '.'))) {
    const [file, inFolder, origin] = [shared.get(name), subtree(shared, name), join(course?.path ?? '', SHARED, name)];
    if (file) imported.add(join('tests', SHARED, name), file, origin);
    else if (inFolder.size > 0) imported.addTree(join('tests', SHARED, name), inFolder, origin);
    else
      throw new ExgenError(
        'input',
        `It needs ${SHARED}/${name}, which exgen did not find above it. Check the whole course.`,
      );
  }
}
