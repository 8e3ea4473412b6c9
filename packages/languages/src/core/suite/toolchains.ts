import { ExgenError, type ToolVersions } from '@exgen/protocol';
import { nativeProgram } from '../../c/program.ts';
import { unity } from '../../c/unity.ts';
import { junit } from '../../java/junit.ts';
import { javaProgram } from '../../java/program.ts';
import { bunTest } from '../../javascript/bun-test.ts';
import { bunProgram } from '../../javascript/program.ts';
import { pythonProgram } from '../../python/program.ts';
import { pytest } from '../../python/pytest.ts';
import { hasInputFiles } from '../io/cases.ts';
import { ioToolchain } from '../io/toolchain.ts';
import type { Testable, Toolchain } from './framework.ts';

export const PROGRAMS = [bunProgram, pythonProgram, javaProgram, nativeProgram('c'), nativeProgram('cpp')];

/** The first for a language is its default. */
export const TOOLCHAINS: readonly Toolchain[] = [
  bunTest,
  pytest,
  junit,
  unity,
  ...PROGRAMS.map((each) => ioToolchain(each, PROGRAMS)),
];

export function toolchainFor({ settings: { language, framework }, tests }: Testable): Toolchain {
  const forLanguage = TOOLCHAINS.filter(({ languages }) => languages.includes(language));
  // Tests of a framework may have data files called *.in.
  const isIo =
    hasInputFiles(tests) &&
    !tests
      .keys()
      .some((path) => forLanguage[0]?.isTestFile(path) && !path.endsWith('.in') && !/checker|validator/i.test(path));
  const wanted = framework?.toLowerCase() ?? (isIo ? 'io' : undefined);
  const toolchain = forLanguage.find(({ frameworks }) => !wanted || frameworks.includes(wanted));
  if (toolchain) return toolchain;
  const [what, known] =
    forLanguage.length > 0
      ? [`the framework "${framework}" in ${language}`, forLanguage.flatMap(({ frameworks }) => frameworks)]
      : [`the language "${language}"`, TOOLCHAINS.flatMap(({ languages }) => languages)];
  throw new ExgenError('environment', `exgen has no toolchain for ${what}. It runs ${[...new Set(known)].join(', ')}.`);
}

export function isRunnable(language: string): boolean {
  return TOOLCHAINS.some(({ languages }) => languages.includes(language));
}

/** The versions of the usual tools for each of the languages that exgen knows. Throws when this machine lacks one. */
export async function requireLanguages(languages: readonly string[]): Promise<ToolVersions> {
  const versions: ToolVersions = {};
  for (const language of languages)
    Object.assign(versions, await TOOLCHAINS.find((each) => each.languages.includes(language))?.versions());
  return versions;
}

/** The versions of those of the named tools that work here. */
export async function toolVersions(names: readonly string[]): Promise<ToolVersions> {
  const wanted = TOOLCHAINS.filter(({ tools }) => tools.some((tool) => names.includes(tool)));
  const found = await Promise.allSettled(wanted.map((toolchain) => toolchain.versions()));
  return Object.assign({}, ...found.map((result) => (result.status === 'fulfilled' ? result.value : {})));
}
