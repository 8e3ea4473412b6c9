import { dirname, join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { NewTest, TestLine, TestStyle } from '../../core/replay/new-tests.ts';
import { textTree } from '../../core/suite/build.ts';
import type { Testable } from '../../core/suite/framework.ts';
import { declaredPackage } from '../build-files/java-build.ts';
import { isSource } from '../builds.ts';
import { Assertions, type Dialect } from './assertions.ts';
import { type ProgramType, readTypes, typeArguments } from './program-types.ts';
import { typeOfAll } from './spell.ts';

/** The classes that written code may name, by their packages. Others are found in the solution's imports. */
const LIBRARY: Record<string, string> = {
  'java.io': 'ByteArrayOutputStream FileNotFoundException IOException PrintStream UncheckedIOException',
  'java.math': 'BigDecimal BigInteger RoundingMode',
  'java.text': 'ParseException',
  'java.time': `DateTimeException DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month MonthDay
    OffsetDateTime Period Year YearMonth ZonedDateTime`,
  'java.util': `ArrayDeque ArrayList Arrays Collections EmptyStackException HashMap HashSet InputMismatchException
    LinkedHashMap LinkedHashSet LinkedList List Map NoSuchElementException Objects Optional OptionalDouble OptionalInt
    OptionalLong Set TreeMap TreeSet`,
};
const LITERALS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*/g;
const PRINTED_BY = `private interface Action {
    void run() throws Exception;
}

private static String printedBy(Action action) throws Exception {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, "UTF-8"));
    try {
        action.run();
    } finally {
        System.setOut(original);
    }
    return printed.toString("UTF-8").replace("\\r\\n", "\\n").trim();
}`;

/** A class beside the exercise's tests, with their version of JUnit, and with AssertJ if they have it. */
export async function writeTests(tests: readonly NewTest[], exercise: Testable, style: TestStyle): Promise<Tree> {
  const types = await readTypes(exercise.solution);
  const model = modelFile(exercise.tests, tests);
  const text = textOf(exercise.tests, model);
  const isJupiter = text.includes('org.junit.jupiter');
  const dialect = {
    isJupiter,
    usesAssertJ: text.includes('org.assertj'),
    hasAssertThrows: isJupiter || text.includes('assertThrows'),
  };
  const methods = tests.map((test) => writeMethod(test, types, dialect, style));
  const prints = tests.some(({ lines }) => lines.some(({ expected }) => expected?.kind === 'printed'));
  const body = [...methods, ...(prints ? [PRINTED_BY] : [])].join('\n\n').replace(/^(?=.)/gm, '    ');
  const code = body.replace(LITERALS, '');
  const home = declaredPackage(text);
  const name = `Strengthened${style.suffix}Test`;
  const parts = [
    home && `package ${home};`,
    staticImports(code, dialect).join('\n'),
    [...typeImports(code, types, home, exercise.solution), `import org.junit.${isJupiter ? 'jupiter.api.' : ''}Test;`]
      .sort()
      .join('\n'),
    `/** ${style.note} */\n${isJupiter ? '' : 'public '}class ${name} {\n${body}\n}\n`,
  ];
  return textTree({ [join(dirname(model), `${name}.java`)]: parts.filter(Boolean).join('\n\n') });
}

/** The first file with tests. One in the package of the called code comes first, since it can reach what is not public. */
function modelFile(files: Tree, tests: readonly NewTest[]): string {
  const called = tests[0]?.input[0]?.module ?? '';
  const sources = [...files.keys()]
    .filter((path) => isSource(path) && /@[\w.]*Test\b|\bTestCase\b/.test(textOf(files, path)))
    .sort();
  return sources.find((path) => declaredPackage(textOf(files, path)) === called) ?? sources[0] ?? '';
}

function writeMethod(test: NewTest, types: readonly ProgramType[], dialect: Dialect, style: TestStyle): string {
  const { words, input, lines } = test;
  const assertions = new Assertions(
    dialect,
    style,
    lines.flatMap(({ variable }) => variable ?? []),
  );
  const statements = lines.flatMap((line) => {
    const { code, expected } = line;
    if (!expected) return declare(line, test, types);
    if (expected.kind === 'value') return assertions.gives(code, expected.value, expected.isOrdered);
    if (expected.kind === 'printed') return assertions.prints(code, expected.text);
    const own = types.find(({ name }) => name === expected.type);
    return assertions.throws(code, own?.nestedName ?? expected.type ?? 'Exception');
  });
  const mayThrow =
    lines.some(({ expected }) => expected?.kind === 'printed') ||
    types.some(({ methods }) =>
      methods.some(({ name, hasThrows }) => hasThrows && input.some((step) => step.name === name)),
    );
  // A name of one word could be a keyword, or hide a method of Object.
  const name = (words.length > 1 && !/^\d/.test(words[0] ?? '') ? words : ['test', ...words])
    .map((word, at) => (at > 0 ? word.replace(/^./, (letter) => letter.toUpperCase()) : word))
    .reduce((all, word) => all + (/\d$/.test(all) && /^\d/.test(word) ? '_' : '') + word);
  const head = `${dialect.isJupiter ? '' : 'public '}void ${name}()${mayThrow ? ' throws Exception' : ''} {`;
  return ['@Test', head, ...statements.map((line) => `    ${line}`), '}'].join('\n');
}

function declare({ code, variable }: TestLine, { input, lines }: NewTest, types: readonly ProgramType[]): string {
  if (!variable) return `${code};`;
  // The type of an empty collection shows only in what the call leaves in it.
  const after = lines.find((line) => line.code === variable)?.expected;
  if (code.endsWith('<>()') && after?.kind === 'value')
    return `var ${variable} = ${code.replace('<>', /<.*>/.exec(typeOfAll([after.value]))?.[0] ?? '<>')};`;
  const [, made, rest] = /^new ([\w.]+(?:\[\])*)([( ].*)$/s.exec(code) ?? [];
  if (!made) return `var ${variable} = ${code};`;
  const type = types.find(({ nestedName }) => nestedName === made);
  const generics = type ? typeArguments(type, input) : '';
  return `${made}${generics} ${variable} = new ${made}${generics && '<>'}${rest};`;
}

function staticImports(code: string, { isJupiter, usesAssertJ }: Dialect): string[] {
  const junit = isJupiter ? 'org.junit.jupiter.api.Assertions' : 'org.junit.Assert';
  const used = new Set(code.match(/(?<![.\w]|void )(?:assert[A-Z]\w+|fail|within)(?=\()/g));
  return [...used]
    .sort()
    .map((name) => `import static ${usesAssertJ ? 'org.assertj.core.api.Assertions' : junit}.${name};`);
}

function typeImports(code: string, types: readonly ProgramType[], home: string, solution: Tree): string[] {
  const source = [...solution.keys()]
    .filter(isSource)
    .map((path) => textOf(solution, path))
    .join('\n');
  return [...new Set(code.match(/(?<![.\w@])[A-Z]\w*/g))].flatMap((name) => {
    const namesakes = types.filter(({ nestedName }) => nestedName === name);
    if (namesakes.some((type) => type.home === home)) return [];
    const from =
      namesakes[0]?.home ??
      Object.keys(LIBRARY).find((each) => LIBRARY[each]?.split(/\s+/).includes(name)) ??
      new RegExp(`^import ([\\w.]+)\\.${name};`, 'm').exec(source)?.[1];
    return from ? `import ${from}.${name};` : [];
  });
}
