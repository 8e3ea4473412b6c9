import { encodeText, textOf } from '@exgen/files';
import { libraryImports, type NewTest, plainAssertions, type TestStyle } from '@exgen/languages';
import type { TestWriter } from '../../test-writer.ts';

/** New methods for the class `Test`, to paste at its end. */
export function methodWriter(test: string, answer: string): TestWriter {
  const start = /^class Test\b.*\n/m.exec(test);
  const body = test.slice(start ? start.index + start[0].length : 0);
  const rest = /^(?:def|class|if|@|\w+ *=)[\s\S]*/m.exec(body)?.[0] ?? '';
  const head = `${test.slice(0, test.length - rest.length).trimEnd()}\n\n`;
  const indent = /^[ \t]+(?=def|@)/m.exec(body)?.[0] ?? '    ';
  const imports = Object.entries({ Feedback: 'code_feedback', name: 'pl_helpers', points: 'pl_helpers' })
    .filter(([name]) => !new RegExp(`^from \\w+ import .*\\b${name}\\b(?! as)`, 'm').test(test))
    .map(([name, module]) => `from ${module} import ${name}\n`)
    .join('');
  return {
    write(tests, style) {
      const fresh = tests.filter(({ words }) => !test.includes(`def ${methodName(words)}(`));
      const methods = fresh.map((each) =>
        toMethod(each, style, answer)
          .map((line) => indent + line.replace(/^( {4})+/, (space) => indent.repeat(space.length / 4)))
          .join('\n'),
      );
      const text = `${imports}${head}${methods.join('\n\n')}\n${rest}`;
      return { files: new Map(fresh.length > 0 ? [['test.py', encodeText(text)]] : []), count: fresh.length };
    },
    place(files) {
      const text = textOf(files, 'test.py');
      const needed = imports.trim() && `At its top it needs: ${imports.trim().replaceAll('\n', '; ')}`;
      return {
        files: [],
        notes: [`Paste these at the end of the class Test in tests/test.py. Each has one point. ${needed}`.trim()],
        paste: text.slice(imports.length + head.length, text.length - rest.length).trimEnd(),
      };
    },
  };
}

function methodName(words: readonly string[]): string {
  return `test_strengthened_${words.join('_')}`;
}

function toMethod({ words, input, lines }: NewTest, style: TestStyle, answer: string): string[] {
  // A test gets only the names that the student hands in, and no class of errors is among them.
  const known = lines.map((line) =>
    line.expected?.kind === 'error' && answer.includes(`class ${line.expected.type}(`)
      ? { ...line, expected: { ...line.expected, type: undefined } }
      : line,
  );
  const assertions = plainAssertions(known, style);
  const names = new Set(input.flatMap(({ module, owner, name }) => (module ? (owner ?? name) : [])));
  const body = [
    ...libraryImports(assertions.join('\n')),
    ...[...names].map((name) => `${name} = self.st.${name}`),
    ...assertions,
    'Feedback.set_score(1)',
  ];
  return [
    '@points(1)',
    `@name("${words.join(' ')}")`,
    `def ${methodName(words)}(self):`,
    ...body.map((line) => `    ${line}`),
  ];
}
