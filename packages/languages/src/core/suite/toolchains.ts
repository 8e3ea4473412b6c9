import { ExgenError, type ToolVersions } from '@exgen/protocol';
import { PLATFORMS } from '../../formats/list.ts';
import type { Language } from '../../language.ts';
import { LANGUAGES } from '../../list.ts';
import { hasInputFiles } from '../io/cases.ts';
import { ioFramework } from '../io/framework.ts';
import type { ProgramRunner } from '../io/program.ts';
import type { Framework, Testable } from './framework.ts';

/** A framework, with the languages that it tests. */
export type Toolchain = Framework & Pick<ProgramRunner, 'tools' | 'versions'> & { languages: readonly string[] };

const languages = LANGUAGES.toReversed();

/** Languages that share a framework, or a way to run programs, share a toolchain. The first for a language is its default. */
export const TOOLCHAINS: readonly Toolchain[] = [
  ...[...new Set(languages.flatMap(({ frameworks }) => frameworks))].map((framework) => {
    const sharing = languages.filter(({ frameworks }) => frameworks.includes(framework));
    return toToolchain(sharing, framework);
  }),
  ...[...Map.groupBy(languages, ({ program }) => program).values()].map((sharing) => toToolchain(sharing)),
];

function toToolchain(sharing: Language[], framework = ioFramework(sharing[0] as Language)): Toolchain {
  const { tools, versions } = (sharing[0] as Language).program;
  return { tools, versions, ...framework, languages: sharing.map(({ id }) => id) };
}

export function toolchainFor(exercise: Testable): Toolchain {
  const { language, framework } = exercise.settings;
  const { tests } = exercise;
  const own = LANGUAGES.find(({ id }) => id === language);
  const platform = own && framework ? PLATFORMS.get(framework)?.(own) : undefined;
  if (own && platform) return toToolchain([own], platform);
  const forLanguage = TOOLCHAINS.filter(({ languages }) => languages.includes(language));
  // Tests of a framework may have data files called *.in.
  const isIo =
    hasInputFiles(tests) &&
    !tests
      .keys()
      .some((path) => forLanguage[0]?.isTestFile(path) && !path.endsWith('.in') && !/checker|validator/i.test(path));
  const wanted = framework?.toLowerCase() ?? (isIo ? 'io' : undefined);
  const toolchain = wanted
    ? forLanguage.find(({ names }) => names.includes(wanted))
    : (forLanguage.find(({ isNamedBy }) => isNamedBy?.(exercise)) ?? forLanguage[0]);
  if (toolchain) return toolchain;
  const [what, known] =
    forLanguage.length > 0
      ? [`the framework "${framework}" in ${language}`, forLanguage.flatMap(({ names }) => names)]
      : [`the language "${language}"`, TOOLCHAINS.flatMap(({ languages }) => languages)];
  throw new ExgenError('environment', `exgen has no toolchain for ${what}. It runs ${[...new Set(known)].join(', ')}.`);
}

/** The versions of the usual tools for each of the languages that exgen knows. Throws when this machine lacks one. */
export async function requireLanguages(languages: readonly string[]): Promise<ToolVersions> {
  const versions: ToolVersions = {};
  for (const language of languages)
    Object.assign(versions, await TOOLCHAINS.find((each) => each.languages.includes(language))?.versions());
  return versions;
}

/** The same for programs that run under no test framework. */
export async function requirePrograms(languages: readonly string[]): Promise<ToolVersions> {
  const found = LANGUAGES.filter(({ id }) => languages.includes(id)).map(({ program }) => program.versions());
  return Object.assign({}, ...(await Promise.all(found)));
}

/** The versions of those of the named tools that work here. */
export async function toolVersions(names: readonly string[]): Promise<ToolVersions> {
  const wanted = TOOLCHAINS.filter(({ tools }) => tools.some((tool) => names.includes(tool)));
  const found = await Promise.allSettled(wanted.map((toolchain) => toolchain.versions()));
  return Object.assign({}, ...found.map((result) => (result.status === 'fulfilled' ? result.value : {})));
}
