import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { openAres2 } from './ares-2.ts';

const JARS = ['/a/000-ares-2.1.3.jar', '/a/001-aspectjrt-1.9.25.1.jar'];

async function open(pom, mode) {
  const fetched = [];
  const resolve = async ({ dependencies: [{ name, version, classifier }] }) => {
    fetched.push([name, version, classifier].filter(Boolean).join('-'));
    return [`/b/${fetched.at(-1)}.jar`];
  };
  const tests = tree({ 'pom.xml': pom, 'test/Policy.yaml': `mode: JAVA_USING_MAVEN_ARCHUNIT_AND_${mode}` });
  const { flags } = await openAres2({ file: 'pom.xml' }, tests, JARS, resolve);
  return [fetched, flags.filter((flag) => flag.endsWith('.jar'))];
}

test('the weaver comes where the build weaves, and the agent where a policy asks for it', async () => {
  const runtime = `-Xbootclasspath/a:${JARS[1]}`;
  expect(await open('aspectj-maven-plugin', 'ASPECTJ')).toEqual([['aspectjtools-1.9.25.1'], [runtime]]);
  expect(await open('', 'INSTRUMENTATION')).toEqual([
    ['ares-2.1.3-agent'],
    ['-javaagent:/b/ares-2.1.3-agent.jar', runtime],
  ]);
});
