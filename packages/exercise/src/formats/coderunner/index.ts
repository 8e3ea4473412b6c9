import { basename } from 'node:path';
import { decodeText } from '@exgen/files';
import { fileNameFor } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import { STATEMENT } from '../../bundle.ts';
import { type FileFormat, ImportedExercise, unsupported } from '../../format.ts';
import type { Passage } from '../../origins.ts';
import { htmlPassages } from '../html.ts';
import { addRequirements } from '../requirements.ts';
import type { Element } from './quiz.ts';
import { type Case, type QuestionType, TYPES } from './types.ts';
import { caseWriter } from './write.ts';

const [PRECHECK_SELECTED, PRECHECK_ONLY] = ['3', '1'];
/** CodeRunner does not look at the exit code, and io tests do. */
const MAY_EXIT =
  /\bexit\s*\(\s*[^0)\s]|\bvoid\s+main\s*\(\s*(void\s*)?\)|\bmain\s*\([\s\S]*\breturn\s+(-?[1-9]|EXIT_FAILURE)/;

export const coderunner: FileFormat = {
  name: 'CodeRunner',
  extension: '.xml',
  async list(folder, file) {
    const xml = decodeXml(folder.file(file) ?? new Uint8Array());
    if (!/<question\s[^>]*\btype\s*=\s*["']coderunner["']/.test(xml)) return [];
    const { readQuestions } = await import('./quiz.ts');
    const questions = readQuestions(xml, file).filter((each) => each.attribute('type') === 'coderunner');
    const titles = questions.map(
      (each) =>
        each
          .child('name')
          .text.replace(/[\s/]+/g, ' ')
          .trim() || basename(file, '.xml'),
    );
    return questions.map((question, at) => {
      const title = titles[at] ?? '';
      const earlier = titles.slice(0, at).filter((each) => each === title).length;
      return { name: earlier > 0 ? `${title} (${earlier + 1})` : title, read: () => read(question, file, title) };
    });
  },
};

function decodeXml(bytes: Uint8Array): string {
  const isLatin = /^<\?xml[^>]*encoding=["'](iso-8859-1|windows-1252)/i.test(
    Buffer.from(bytes.subarray(0, 100)).toString(),
  );
  return decodeText(bytes, isLatin ? 'windows-1252' : 'utf-8') ?? '';
}

async function read(question: Element, origin: string, title: string): Promise<ImportedExercise> {
  const field = (name: string): string => question.child(name).text.trim();
  const passage = ({ text, line }: Element): Passage => ({ text, origin, line });
  const tests = question
    .child('testcases')
    .children('testcase')
    .filter((each) => field('precheck') !== PRECHECK_SELECTED || each.attribute('testtype') !== PRECHECK_ONLY);
  const type = requireSupported(question, tests);
  const cases = tests.map(
    (each, at): Case => ({
      id: `${at + 1}`,
      code: passage(each.child('testcode')),
      extra: passage(each.child('extra')),
    }),
  );
  const answer = question.child('answer').text;
  const imported = new ImportedExercise();

  const hasCode = cases.some(({ code }) => /^(?!\s*(#|\/\/|$))/m.test(code.text));
  // Without input, several cases share one run of a script.
  const isWhole =
    !type.testFiles ||
    (type.isScript && !hasCode && (tests.length === 1 || tests.some((each) => each.child('stdin').text)));
  const file = isWhole && type.language === 'java' ? await fileNameFor('java', answer) : type.file;
  const wrap = (name: string): Passage[] => (type.wrap ?? ((each) => [each]))(passage(question.child(name)));
  imported.addPassages(`solution/${file}`, wrap('answer'));
  if (field('answerpreload')) imported.addPassages(`starter/${file}`, wrap('answerpreload'));
  else imported.lacks.add('starter');
  imported.addPassages(STATEMENT, [
    ...(await statementOf(question.child('questiontext'), origin)),
    shownBeside(tests, file),
  ]);

  for (const [at, test] of tests.entries()) {
    imported.addPassages(`tests/cases/${at + 1}.in`, [passage(test.child('stdin'))]);
    const expected = passage(test.child('expected'));
    imported.addPassages(`tests/cases/${at + 1}.ans`, [{ ...expected, text: expected.text || '\n' }]);
  }
  for (const [path, passages] of (!isWhole && type.testFiles?.(cases, answer)) || [])
    imported.addPassages(`tests/${path}`, passages);
  const support = question.child('testcases').children('file');
  for (const each of support)
    imported.add(`tests/${basename(each.attribute('name') ?? 'file')}`, Buffer.from(each.text, 'base64'));
  addRequirements(imported);

  const isIo =
    isWhole && !MAY_EXIT.test(answer) && !support.some((each) => /\.(in|ans|out)$/.test(each.attribute('name') ?? ''));
  imported.setSettings({
    title,
    language: type.language,
    framework: isIo ? 'io' : 'coderunner',
    compare: { float_tolerance: null },
    combines_cases: isWhole ? undefined : (type.combines ?? false),
    test_points: Object.fromEntries(tests.map((each, at) => [`cases/${at + 1}`, Number(each.attribute('mark')) || 1])),
    all_or_nothing: field('allornothing') !== '0',
  });
  imported.testWriter = caseWriter(type, cases, answer);
  return imported;
}

function requireSupported(question: Element, tests: readonly Element[]): QuestionType {
  const field = (name: string): string => question.child(name).text.trim();
  const type = TYPES.get(field('coderunnertype'));
  if (Number(field('prototypetype')) > 0)
    throw new ExgenError(
      'input',
      `It is the prototype of the question type ${field('coderunnertype')}, and not an exercise.`,
    );
  if (!type) throw unsupported(`the question type ${field('coderunnertype')}`);
  if (field('template')) throw unsupported('questions with a Twig template of their own');
  if (!['', 'EqualityGrader'].includes(field('grader'))) throw unsupported(`the grader ${field('grader')}`);
  if (!['', 'ace', 'none'].includes(field('uiplugin').toLowerCase()))
    throw unsupported(`answers that are entered with the plug-in ${field('uiplugin')}`);
  const texts = [
    ...['questiontext', 'answer', 'answerpreload'].map(field),
    ...tests.flatMap((each) => ['testcode', 'stdin', 'expected'].map((name) => each.child(name).text)),
  ];
  if (field('twigall') === '1' && texts.some((text) => /\{[{%#]/.test(text)))
    throw unsupported('questions that Twig fills in ("Twig all")');
  if (Number(field('attachmentsrequired')) > 0) throw unsupported('answers with attachments');
  if (/"(compileargs|interpreterargs|runargs|sourcefilename)"/.test(field('sandboxparams')))
    throw unsupported(`the sandbox parameters ${field('sandboxparams')}`);
  if (!field('answer'))
    throw new ExgenError(
      'input',
      'It has no sample answer, so its tests cannot be judged. Fill in the field "Answer".',
    );
  return type;
}

async function statementOf(element: Element, origin: string): Promise<Passage[]> {
  const place = { origin, line: element.line };
  const isPlain = ['markdown', 'plain_text'].includes(element.attribute('format') ?? '');
  return isPlain ? [{ ...place, text: element.text }] : htmlPassages(element.text, place);
}

/** Students see the examples among the cases. Those are run as tests, so a heading gives only their words to the checks. */
function shownBeside(tests: readonly Element[], file: string): Passage {
  const examples = tests.filter((each) => each.attribute('useasexample') === '1');
  const texts = examples.flatMap((each) => ['testcode', 'stdin', 'expected'].map((name) => each.child(name).text));
  const shown = texts.join(' ').replace(/[\s()`<>]+/g, ' ');
  return { text: `\n###### The Answer is saved as ${file}. ${shown}` };
}
