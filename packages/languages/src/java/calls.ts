import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeText } from '@exgen/files';
import { type CallDriver, type CodePart, joinParts, type Task, writeTasks } from '../core/probe/driver.ts';
import { scalarLiteral, type Value } from '../core/probe/observation.ts';
import { readJavaBuild } from './build-files/declarations.ts';
import { ARES, declaredPackages } from './build-files/java-build.ts';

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
    return new Map([...kept, ['ExgenCallsTest.java', encodeText(runnerText('ExgenCallsTest.java'))]]);
  },
  write(sequences, program) {
    // What is not public can be reached only from its own package.
    const [home = '', ...others] = [...Map.groupBy(declaredPackages(program), (name) => name)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    const imports = sequences.flat().filter(({ statement }) => /^import (?:static )?java\./.test(statement.code));
    const parts: CodePart[] = [
      [home && `package ${home};`],
      [[...IMPORTS, ...others.filter(Boolean)].map((name) => `import ${name}.*;`).join(' ')],
      ...imports.map(({ id, statement }): CodePart => [statement.code, id]),
      ['public class ExgenCalls {'],
      ...sequences.flatMap(writeMethod),
      ['}'],
    ];
    const plan = `${home && `${home}.`}ExgenCalls\n${sequences.length}\n`;
    return joinParts('ExgenCalls.java', parts, {
      'exgen-calls.txt': plan,
      'Observer.java': runnerText('Observer.java'),
    });
  },
};

function writeMethod(tasks: Task[], index: number): CodePart[] {
  const calls = writeTasks(tasks, (task, isNew) => `$o.begin(${task.id}); ${writeCall(task, isNew)}`);
  return [[`public static void sequence${index}(exgen.Observer $o) throws Throwable {`], ...calls, ['}']];
}

function writeCall({ wantsValue, statement: { kind, code, standalone = code } }: Task, isNew: boolean): string {
  const guarded = (body: string): string => `try { ${body} } catch (Throwable $e) { $o.threw($e); }`;
  if (kind === 'import') return '';
  if (kind === 'expression') return guarded(wantsValue ? `$o.gave(${code});` : `${code};`);
  if (kind === 'other') return guarded(code);
  if (!isNew) return standalone;
  return kind === 'assignment' ? `var ${code}` : code;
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

function runnerText(name: string): string {
  return readFileSync(join(import.meta.dirname, 'probe', name), 'utf8');
}
