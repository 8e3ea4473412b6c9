import { ExgenError } from '@exgen/protocol';
import { tree } from '@exgen/testing/files';
import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatArtifact, readJavaBuild } from './declarations.ts';
import { writePom } from './pom.ts';

const summary = (files) => {
  const { dependencies, boms, release } = readJavaBuild(tree(files));
  return { dependencies: dependencies.map(formatArtifact), boms: boms.map(formatArtifact), release };
};
const variable = (name) => `$\{${name}}`;

test('Gradle, in Groovy and in Kotlin', () => {
  const groovy = `plugins { id 'evil' version '1' }
    sourceCompatibility = JavaVersion.VERSION_1_8
    ext { two = '2.0' }
    repositories { maven { url 'https://elsewhere.invalid' } }
    dependencies {
      testImplementation platform("a:bom:1")
      implementation 'a:one:1', 'a:more:1' // implementation 'a:no:1'
      /* testImplementation 'a:no:2' */
      testImplementation("a:two:${variable('two')}") { exclude group: 'x' }
      testRuntimeOnly group: 'a',
        name: 'three', version: three
      implementation files('lib/own.jar')
    }
    compileJava.options.encoding = 'UTF-8'`;
  expect(summary({ 'build.gradle': groovy, 'gradle.properties': 'three=3' })).toEqual({
    dependencies: ['a:one:1', 'a:more:1', 'a:two:2.0', 'a:three:3'],
    boms: ['a:bom:1'],
    release: 8,
  });
  const kotlin =
    'val v: String = "4"\njava { toolchain { languageVersion.set(JavaLanguageVersion.of(21)) } }\ndependencies { testImplementation("a:four:$v") }';
  expect(summary({ 'build.gradle.kts': kotlin })).toEqual({ dependencies: ['a:four:4'], boms: [], release: 21 });
});

const pom = (
  version,
  more = '',
) => `<project xmlns="x"><properties><v>1.10</v><maven.compiler.source>17</maven.compiler.source></properties>${more}
  <dependencies><dependency><groupId>a</groupId><artifactId>one</artifactId><version>${version}</version></dependency></dependencies></project>`;

test("of a pom, only coordinates reach exgen's own", () => {
  const more = `<parent><groupId>a</groupId><artifactId>parent</artifactId><version>2</version></parent>
    <repositories><repository><url>https://evil.invalid</url></repository></repositories>
    <build><extensions><extension><artifactId>evil</artifactId></extension></extensions><plugins><plugin><artifactId>evil</artifactId></plugin></plugins></build>`;
  const files = { 'pom.xml': pom(variable('v'), more) };
  expect(summary(files)).toEqual({ dependencies: ['a:one:1.10'], boms: ['a:parent:2'], release: 17 });
  const written = writePom('x', readJavaBuild(tree(files)));
  expect(written).not.toMatch(/evil|<parent/);
  expect(summary({ 'pom.xml': written })).toMatchObject({ dependencies: ['a:one:1.10'], boms: ['a:parent:2'] });
});

test.for([
  ['pom.xml', pom(variable('env.HOME'))],
  ['pom.xml', pom('../../x')],
  ['build.gradle', 'dependencies { testImplementation libs.junit }'],
  ['build.gradle', "dependencies { testImplementation 'a:b:1.+' }"],
])('%s %# declares what only the build tool could resolve', ([file, text]) => {
  expect(() => readJavaBuild(tree({ [file]: text }))).toThrow('exgen cannot resolve');
});

const RUNS = { seed: 1, numRuns: 100 };
const part = fc.stringMatching(/^\w[\w.-]{0,8}$/);
const artifacts = fc.array(fc.record({ group: part, name: part, version: part }, { noNullPrototype: true }));

/** Undefined where it refuses with a message. */
async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    expect(error).toBeInstanceOf(ExgenError);
  }
}

test('what a build file declares comes back', async () => {
  const property = fc.property(artifacts, artifacts, fc.constantFrom("'", '"'), (dependencies, boms, quote) => {
    const lines = [
      ...dependencies.map((each) => `testImplementation(${quote}${formatArtifact(each)}${quote}) // why`),
      ...boms.map((each) => `api platform(${quote}${formatArtifact(each)}${quote})`),
    ];
    for (const files of [
      { 'pom.xml': writePom('a', { dependencies, boms, managed: [] }) },
      { 'build.gradle': `dependencies {\r\n${lines.join('\r\n')}\r\n}` },
    ])
      expect(readJavaBuild(tree(files))).toMatchObject({ dependencies, boms });
  });
  await fc.assert(property, RUNS);
});

test.for([
  [
    'pom.xml',
    '<project><dependencies><dependency><groupId>a</groupId><artifactId>b</artifactId>',
    `<groupId>a</groupId>¦<artifactId>b</artifactId>¦<version>¦</version>¦<dependency>¦</dependency>¦</dependencies>¦<parent>¦<properties>¦${variable('project.version')}¦<!--¦&a;¦1`,
  ],
  ['build.gradle', 'api ', `api ¦'a:b:1'¦"¦'¦(¦)¦,¦{¦}¦;¦group: ¦name: ¦v = ¦$v¦${variable('v')}¦/*¦*/¦//¦platform(`],
])('any %s gives plain coordinates, or is refused', async ([file, start, pieces]) => {
  let accepted = 0;
  const property = fc.asyncProperty(textsOf(pieces), async (text) => {
    const build = await unlessRefused(() => readJavaBuild(tree({ [file]: start + text })));
    for (const artifact of [...(build?.dependencies ?? []), ...(build?.boms ?? [])]) {
      accepted++;
      expect(formatArtifact(artifact)).toMatch(/^[\w.:-]+$/);
    }
  });
  await fc.assert(property, RUNS);
  expect(accepted).toBeGreaterThan(0);
});

test('properties that name each other many times are refused', () => {
  const pom = `<project><properties><a>${variable('a').repeat(200)}</a></properties>
    <parent><groupId>g</groupId><artifactId>n</artifactId><version>${variable('a')}</version></parent></project>`;
  expect(() => readJavaBuild(tree({ 'pom.xml': pom }))).toThrow('exgen cannot resolve');
});
