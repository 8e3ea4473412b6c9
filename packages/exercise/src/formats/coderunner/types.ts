import type { Passage } from '../../origins.ts';

/** A test case, with its code cut out of the file. */
export interface Case {
  id: string;
  code: Passage;
  extra: Passage;
}

/** One of CodeRunner's built-in types of question. */
export interface QuestionType {
  language: string;
  /** Where the answer is saved. */
  file: string;
  /** The answer as a source file that stands alone. */
  wrap?(answer: Passage): Passage[];
  /** The files that run the code of the cases. A type without them runs the answer as a whole program. */
  testFiles?(cases: readonly Case[], answer: string): [path: string, content: Passage[]][];
  /** Where no case has an input, they all run in one process. */
  combines?: boolean;
  /** Where no case has code, the answer is simply run. */
  isScript?: boolean;
}

const C_HEADERS = includes('stdio.h stdlib.h ctype.h string.h stdbool.h math.h');
const CPP_HEADERS = `${includes('iostream fstream string cmath vector algorithm')}using namespace std;`;
const ECHOING_INPUT = `def input(prompt="", _read=input):
    line = _read(prompt)
    print(line)
    return line`;

const python: QuestionType = { language: 'python', file: 'answer.py', testFiles: scripts('py'), combines: true };

export const TYPES = new Map<string, QuestionType>([
  ['python3', { ...python, isScript: true }],
  [
    'python3_w_input',
    { ...python, testFiles: (cases) => [['cases/prelude.py', [{ text: ECHOING_INPUT }]], ...scripts('py')(cases)] },
  ],
  ['nodejs', { language: 'javascript', file: 'answer.js', testFiles: scripts('js'), combines: true, isScript: true }],
  ['c_program', { language: 'c', file: 'answer.c' }],
  ['cpp_program', { language: 'cpp', file: 'answer.cpp' }],
  ['java_program', { language: 'java', file: 'Answer.java' }],
  ['c_function', native('c', C_HEADERS, ({ code }) => [code])],
  ['cpp_function', native('cpp', CPP_HEADERS, ({ code, extra }) => [extra, { text: ';' }, code])],
  [
    'java_class',
    {
      language: 'java',
      file: 'Answer.java',
      wrap: (answer) => [{ ...answer, text: answer.text.replaceAll('public class ', 'class ') }],
      // In CodeRunner the cases are in the answer's file, and so have its imports.
      testFiles: (cases, answer) =>
        javaTester(cases, `${answer.match(/^\s*import\s[^;]+;/gm)?.join('\n') ?? ''}\nclass ExgenTester {`),
    },
  ],
  [
    'java_method',
    {
      language: 'java',
      file: 'Answer.java',
      // In CodeRunner the cases are in the answer's class, and so reach what is private.
      wrap: (answer) => [
        { text: 'class Answer {' },
        { ...answer, text: answer.text.replace(/^([ \t]*(?:static )?)private /gm, '$1') },
        { text: '}' },
      ],
      testFiles: (cases) => javaTester(cases, 'class ExgenTester extends Answer {'),
      combines: true,
    },
  ],
]);

function includes(headers: string): string {
  return headers.replace(/(\S+) ?/g, '#include <$1>\n');
}

function scripts(extension: string): (cases: readonly Case[]) => [string, Passage[]][] {
  return (cases) => cases.map(({ id, code }) => [`cases/${id}.${extension}`, [code]]);
}

/** A tester prints its first argument between the cases that the others name. */
function native(language: string, headers: string, bodyOf: (test: Case) => Passage[]): QuestionType {
  const file = `answer.${language}`;
  const tester = (cases: readonly Case[]): Passage[] => [
    { text: `#include "${file}"\n${includes('stdio.h string.h')}` },
    ...cases.flatMap((each, at) => [
      { text: `static int exgen_case_${at}(void) {` },
      ...bodyOf(each),
      { text: '; return 0; }' },
    ]),
    { text: 'int main(int argc, char **argv) {\nfor (int at = 2; at < argc; at++) {\nif (at > 2) puts(argv[1]);' },
    ...cases.map(({ id }, at) => ({ text: `if (!strcmp(argv[at], "${id}")) exgen_case_${at}();` })),
    { text: '}\nreturn 0;\n}' },
  ];
  return {
    language,
    file,
    combines: true,
    wrap: (answer) => [{ text: headers }, answer],
    testFiles: (cases) => [[`ExgenTester.${language}`, tester(cases)]],
  };
}

function javaTester(cases: readonly Case[], head: string): [string, Passage[]][] {
  const passages = [
    { text: head },
    ...cases.flatMap(({ code }, at) => [{ text: `void exgenCase${at}() throws Exception {` }, code, { text: '; }' }]),
    { text: 'public static void main(String[] args) throws Exception {\nExgenTester tester = new ExgenTester();' },
    {
      text: 'for (int at = 1; at < args.length; at++) {\nif (at > 1) System.out.println(args[0]);\nswitch (args[at]) {',
    },
    ...cases.map(({ id }, at) => ({ text: `case "${id}": tester.exgenCase${at}(); break;` })),
    { text: '}\n}\n}\n}' },
  ];
  return [['ExgenTester.java', passages]];
}
