import { formatArtifact, readJavaBuild, writePom } from '@exgen/exercise';
import { tree } from '@test/files';
import { expect, test } from 'vitest';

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
