import { encodeText, textOf } from '@exgen/files';
import { ARES, declaredPackage, readJavaBuild } from '@exgen/languages';
import { type Driver, joinLines, runnerFile, type Task } from './driver.ts';

const IMPORTS = ['io', 'math', 'time', 'util', 'util.function', 'util.stream'].map((name) => `java.${name}`);

export const java: Driver = {
  framework: 'junit',
  tests(own) {
    const build = readJavaBuild(own);
    // Under Ares the runner could do nothing, and it is written for JUnit 5.
    const names = build?.dependencies.map(({ name }) => name) ?? [];
    const isUsable = names.some((name) => name.startsWith('junit-jupiter')) && !names.includes(ARES.name);
    const kept = [...own].filter(
      ([path]) => !path.endsWith('.java') && (isUsable || !/(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(path)),
    );
    return new Map([...kept, runnerFile('ExgenExamplesTest.java')]);
  },
  write(examples, solution) {
    const packages = [...solution.keys()]
      .filter((path) => path.endsWith('.java'))
      .map((path) => declaredPackage(textOf(solution, path)));
    // What is not public can be reached only from its own package.
    const [home = '', ...others] = [...Map.groupBy(packages, (name) => name)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    const { text, owners } = joinLines([
      [home && `package ${home};`],
      [[...IMPORTS, ...others.filter(Boolean)].map((name) => `import ${name}.*;`).join(' ')],
      ...examples
        .flat()
        .filter(({ statement }) => /^import (?:static )?java\./.test(statement.code))
        .map(({ id, statement }): [string, number] => [statement.code, id]),
      ['public class ExgenExamples {'],
      ...examples.flatMap(methodOf),
      ['}'],
    ]);
    const files = new Map([
      ['ExgenExamples.java', encodeText(text)],
      ['exgen-examples.txt', encodeText(`${home && `${home}.`}ExgenExamples\n${examples.length}\n`)],
      runnerFile('Observer.java'),
    ]);
    return { files, owners };
  },
};

function methodOf(tasks: Task[], index: number): [string, number?][] {
  const declared = new Set<string>();
  const lines = tasks.map(({ id, wantsValue, statement: { kind, code, declares, standalone } }): [string, number] => {
    const isNew = declares.some((name) => !declared.has(name));
    for (const name of declares) declared.add(name);
    const guarded = (body: string): string => `try { ${body} } catch (Throwable $e) { $o.threw($e); }`;
    const body =
      kind === 'import'
        ? ''
        : kind === 'expression'
          ? guarded(wantsValue ? `$o.gave(${code});` : `${code};`)
          : kind === 'other'
            ? guarded(code)
            : kind === 'assignment' && isNew
              ? `var ${code}`
              : isNew
                ? code
                : (standalone ?? code);
    return [`$o.begin(${id}); ${body}`, id];
  });
  return [[`public static void example${index}(exgen.Observer $o) throws Throwable {`], ...lines, ['}']];
}
