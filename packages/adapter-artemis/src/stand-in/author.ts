import { javaRepositories } from '@exgen/exercise';
import { encodeText, type Tree } from '@exgen/files';
import type { Repository } from '../journal.ts';
import { THROWS, type Topic, topics } from './topics.ts';

const FLAWS = ['wrong solution', 'solved starter', 'unknown test'] as const;

export interface GeneratedExercise {
  title: string;
  statement: string;
  testNames: string[];
  /** In Artemis's plain Maven layout. */
  repositories: Record<Repository, Tree>;
}

/** The same words always give the same number. */
export function hashPick(sides: number, ...words: string[]): number {
  return Number(Bun.hash(words.join('\n')) % BigInt(sides));
}

/** Picks an exercise by the brief. One in two has a flaw, or one in six with the profile `standard`. */
export function author(brief: string, profile: string, packageName: string): GeneratedExercise {
  const topic = topics(2 + hashPick(8, brief)).find(({ about }) => about.test(brief)) as Topic;
  const { title, className, signature, task, body, bug, tests } = topic;
  const flaw = FLAWS[hashPick(profile === 'standard' ? 18 : 6, brief, profile)];
  const testNames = Object.keys(tests).map(testName);
  const linked = flaw === 'unknown test' ? [...testNames, 'testLargeInput'] : testNames;
  const statement = [
    `# ${title}`,
    "exgen's stand-in for Artemis wrote this exercise from a pattern. No model took part.",
    `[task][Write the method](${linked.join(',')})`,
    `In the class \`${className}\`, write \`public static ${signature}\`. ${task}\n`,
  ].join('\n\n');
  const file = (name: string, text: string): Tree =>
    new Map([[name, encodeText(`package ${packageName};\n\n${text}`)]]);
  const program = (code: string): Tree => file(`${className}.java`, programSource(topic, code));
  const { starter, ...others } = javaRepositories({
    starter: program(flaw === 'solved starter' ? body : '// TODO\nthrow new UnsupportedOperationException();'),
    solution: program(flaw === 'wrong solution' ? body.replace(...bug) : body),
    tests: file(`${className}Test.java`, testSource(topic)),
  });
  return { title, statement, testNames, repositories: { template: starter, ...others } };
}

/** What `emptyRepositories=true` leaves: the build files. */
export function blankRepositories(): Record<Repository, Tree> {
  const { starter, ...others } = javaRepositories({ starter: new Map(), solution: new Map(), tests: new Map() });
  return { template: starter, ...others };
}

function programSource({ className, imports, given, signature }: Topic, code: string): string {
  const members = [given, `public static ${signature} {\n${indent(code)}\n}`].filter(Boolean).join('\n\n');
  return `${importLines(imports)}public class ${className} {\n${indent(members)}\n}\n`;
}

function testSource({ className, imports, tests }: Topic): string {
  const methods = Object.entries(tests).map(([name, [call, value]]) => {
    const assertion =
      value === THROWS
        ? `assertThrows(${THROWS}.class, () -> ${className}.${call});`
        : `assertEquals(${value}, ${className}.${call});`;
    return `@Test\nvoid ${testName(name)}() {\n${indent(assertion)}\n}`;
  });
  const junit = ['static org.junit.jupiter.api.Assertions.*', 'org.junit.jupiter.api.Test'];
  return `${importLines([...junit, ...imports])}class ${className}Test {\n${indent(methods.join('\n\n'))}\n}\n`;
}

function testName(name: string): string {
  return `test${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

function importLines(names: readonly string[]): string {
  return names.length > 0 ? `${names.map((name) => `import ${name};\n`).join('')}\n` : '';
}

function indent(code: string): string {
  return code.replace(/^(?=.)/gm, '    ');
}
