import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeText, textOf } from '@exgen/files';
import { type CallDriver, joinLines, type Task } from '../core/probe/driver.ts';
import { scalarLiteral, type Value } from '../core/probe/observation.ts';
import { readJavaBuild } from './build-files/declarations.ts';
import { ARES, declaredPackage } from './build-files/java-layout.ts';

const IMPORTS = ['io', 'math', 'time', 'util', 'util.function', 'util.stream'].map((name) => `java.${name}`);

export const calls: CallDriver = {
  framework: 'junit',
  literal,
  tests(own) {
    const build = readJavaBuild(own);
    // Under Ares the runner could do nothing, and it is written for JUnit 5.
    const names = build?.dependencies.map(({ name }) => name) ?? [];
    const isUsable = names.some((name) => name.startsWith('junit-jupiter')) && !names.includes(ARES.name);
    const kept = [...own].filter(
      ([path]) => !path.endsWith('.java') && (isUsable || !/(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(path)),
    );
    return new Map([...kept, ['ExgenCallsTest.java', runnerFile('ExgenCallsTest.java')]]);
  },
  write(sequences, program) {
    const packages = [...program.keys()]
      .filter((path) => path.endsWith('.java'))
      .map((path) => declaredPackage(textOf(program, path)));
    // What is not public can be reached only from its own package.
    const [home = '', ...others] = [...Map.groupBy(packages, (name) => name)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    const { text, owners } = joinLines([
      [home && `package ${home};`],
      [[...IMPORTS, ...others.filter(Boolean)].map((name) => `import ${name}.*;`).join(' ')],
      ...sequences
        .flat()
        .filter(({ statement }) => /^import (?:static )?java\./.test(statement.code))
        .map(({ id, statement }): [string, number] => [statement.code, id]),
      ['public class ExgenCalls {'],
      ...sequences.flatMap(writeMethod),
      ['}'],
    ]);
    const files = new Map([
      ['ExgenCalls.java', encodeText(text)],
      ['exgen-calls.txt', encodeText(`${home && `${home}.`}ExgenCalls\n${sequences.length}\n`)],
      ['Observer.java', runnerFile('Observer.java')],
    ]);
    return { files, owners };
  },
};

function writeMethod(tasks: Task[], index: number): [string, number?][] {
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
  return [[`public static void sequence${index}(exgen.Observer $o) throws Throwable {`], ...lines, ['}']];
}

function literal(value: Value, type: string): string | undefined {
  const [, generic = '', inside = ''] = /^(\w+)<(.*)>$/.exec(type) ?? [];
  if (generic.endsWith('Map') && (value.kind === 'map' || (value.kind === 'set' && value.items.length === 0))) {
    const [, keyType = '', itemType = ''] = /^(\w+),\s*(.*)/.exec(inside) ?? [];
    const puts = (value.kind === 'map' ? value.entries : []).map(
      ([key, item]) => `put(${literal(key, keyType)}, ${literal(item, itemType)});`,
    );
    return `new java.util.${generic === 'TreeMap' ? generic : 'LinkedHashMap'}<${inside}>() {{ ${puts.join(' ')} }}`;
  }
  if (value.kind === 'none') return 'null';
  if (value.kind === 'number') return value.text + ({ long: 'L', float: 'f', double: 'd' }[type.toLowerCase()] ?? '');
  if (value.kind !== 'list' && value.kind !== 'set') return scalarLiteral(value, type);
  const element = type.endsWith('[]') ? type.slice(0, -2) : inside.replace(/^\? extends /, '');
  const items = value.items.map((item) => literal(item, element));
  if (!element || items.includes(undefined)) return undefined;
  if (type.endsWith('[]')) return `new ${type}{${items.join(', ')}}`;
  return `new java.util.${implementation(generic)}<>(java.util.Arrays.asList(${items.join(', ')}))`;
}

function implementation(collection: string): string {
  if (collection === 'TreeSet' || collection === 'LinkedList') return collection;
  if (collection.endsWith('Set')) return 'LinkedHashSet';
  return /Queue|Deque/.test(collection) ? 'ArrayDeque' : 'ArrayList';
}

function runnerFile(name: string): Uint8Array {
  return readFileSync(join(import.meta.dirname, 'probe', name));
}
