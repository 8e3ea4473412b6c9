import { encodeText, type Tree, textOf } from '@exgen/files';
import {
  allTerms,
  libraryImports,
  type NewTest,
  plainAssertions,
  type Term,
  type TestLine,
  type TestStyle,
} from '@exgen/languages';
import { joinPassages } from '../../origins.ts';
import type { TestWriter } from '../../test-writer.ts';
import type { Case, QuestionType } from './types.ts';

const JAVA_UTIL =
  /"(?:[^"\\]|\\.)*"|(?<![\w.])(Arrays|ArrayList|LinkedList|List|HashMap|LinkedHashMap|TreeMap|Map|HashSet|LinkedHashSet|TreeSet|Set|ArrayDeque|Optional|NoSuchElementException)\b/g;

/** New cases, whose expected output is what the answer prints, as XML to paste. */
export function caseWriter(type: QuestionType, cases: readonly Case[], answer: string): TestWriter {
  const toCode =
    type.language === 'java' ? (test: NewTest, style: TestStyle) => javaCode(test, style, answer) : pythonCode;
  return {
    async write(tests, style, { run }) {
      const codes = [...new Set(tests.map((test) => toCode(test, style)))].filter(
        (code) => code && !cases.some((each) => each.code.text.trim() === code),
      );
      const fresh = codes.map((text, at) => ({ id: `strengthened-${at + 1}`, code: { text }, extra: { text: '' } }));
      const filesWith = (outputOf: (id: string) => string): Tree => {
        const texts = [
          ...(type.testFiles?.([...cases, ...fresh], answer) ?? []).map(([path, passages]) => [
            path,
            joinPassages(passages).text,
          ]),
          ...fresh.flatMap(({ id, code }) => [
            [`cases/${id}.code`, code.text],
            [`cases/${id}.in`, ''],
            [`cases/${id}.ans`, outputOf(`cases/${id}`)],
          ]),
        ];
        return new Map(texts.map(([path = '', text = '']) => [path, encodeText(text)]));
      };
      if (fresh.length === 0) return { files: new Map(), count: 0 };
      const { tests: results } = await run(filesWith(() => ''));
      return { files: filesWith((id) => results.find((each) => each.id === id)?.output ?? ''), count: fresh.length };
    },
    place: (files) => ({
      files: [],
      notes: [
        "Paste these into the question's <testcases>, or copy their fields into Moodle's form. Each has one mark.",
      ],
      paste: [...files.keys()]
        .flatMap((path) => (path.endsWith('.in') ? toXml(files, path.slice(0, -'.in'.length)) : []))
        .join('\n'),
    }),
  };
}

function toXml(files: Tree, id: string): string {
  const fields = {
    testcode: textOf(files, `${id}.code`),
    stdin: textOf(files, `${id}.in`),
    expected: textOf(files, `${id}.ans`).trimEnd(),
    extra: '',
    display: 'HIDE',
  };
  const quoted = (text: string): string =>
    /[<>&]/.test(text) ? `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>` : text;
  const lines = Object.entries(fields).map(([name, text]) => `  <${name}><text>${quoted(text)}</text></${name}>`);
  return ['<testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000">', ...lines, '</testcase>'].join(
    '\n',
  );
}

/** Whether every right program prints the value alike. */
function printsAlike(value: Term, { ignoresOrder }: TestStyle): boolean {
  return allTerms(value).every((term) => {
    if (term.kind === 'list')
      return !ignoresOrder && !['iterator', 'ndarray', 'Series', 'DataFrame'].includes(term.type);
    return term.kind === 'number' ? !term.isFloat : ['none', 'bool', 'text', 'constant'].includes(term.kind);
  });
}

function pythonCode({ lines }: NewTest, style: TestStyle): string {
  const code = lines.flatMap((line) => {
    const { expected } = line;
    if (expected?.kind === 'printed') return line.code;
    if (expected?.kind === 'error')
      return [
        'try:',
        `    ${line.code}`,
        `except ${expected.type ?? 'Exception'}:`,
        `    print("${expected.type ?? 'Error'}")`,
      ];
    if (expected && printsAlike(expected.value, style)) return `print(${line.code})`;
    const plain = plainAssertions([line], style);
    return plain.map((each) => each.replace(/^assert (.*)/, 'print($1)'));
  });
  return [...libraryImports(code.join('\n')), ...code].join('\n');
}

/** Empty if a value cannot be printed. The cases have no imports, and those for a method are inside its class. */
function javaCode({ lines }: NewTest, style: TestStyle, answer: string): string {
  const isWrapped = !/\bclass Answer\b/.test(answer);
  const statements = lines
    .filter(({ code }) => !isWrapped || code !== 'new Answer()')
    .map((line) => javaStatement(line, style));
  if (statements.includes('')) return '';
  const code = statements
    .join('\n')
    .replace(JAVA_UTIL, (word, name) => (name && !answer.includes(`class ${name}`) ? `java.util.${name}` : word));
  return isWrapped ? code.replace(/(?<![\w."])(new Answer\(\)|[Aa]nswer\d*)\./g, '') : code;
}

function javaStatement({ code, variable, expected }: TestLine, style: TestStyle): string {
  if (variable) return `var ${variable} = ${code};`;
  if (!expected || expected.kind === 'printed') return `${code};`;
  if (expected.kind === 'error')
    return `try {\n    ${code};\n} catch (${expected.type ?? 'Exception'} error) {\n    System.out.println("${expected.type ?? 'Error'}");\n}`;
  const { value } = expected;
  if (value.kind === 'number' && value.isFloat)
    return `System.out.println(Math.abs(${code} - (${value.value})) <= ${(style.tolerance * Math.max(1, Math.abs(value.value))).toPrecision(1)});`;
  if (!printsAlike(value, style)) return '';
  if (value.kind === 'none') return `System.out.println(${code} == null);`;
  const isArray = value.kind === 'list' && value.type.endsWith('[]');
  return `System.out.println(${isArray ? `Arrays.${value.type.endsWith('[][]') ? 'deepToString' : 'toString'}(${code})` : code});`;
}
