import { ExgenError, type ToolVersions } from '@exgen/protocol';
import { bunTest } from './javascript/bun-test.ts';
import { pytest } from './python/pytest.ts';
import type { Testable, Toolchain } from './toolchain.ts';

/** The first for a language is its default. */
export const TOOLCHAINS: readonly Toolchain[] = [bunTest, pytest];

export function toolchainFor({ settings: { language, framework } }: Testable): Toolchain {
  const forLanguage = TOOLCHAINS.filter(({ languages }) => languages.includes(language));
  const toolchain = forLanguage.find(({ frameworks }) => !framework || frameworks.includes(framework.toLowerCase()));
  if (toolchain) return toolchain;
  const [what, known] =
    forLanguage.length > 0
      ? [`the framework "${framework}" in ${language}`, forLanguage.flatMap(({ frameworks }) => frameworks)]
      : [`the language "${language}"`, TOOLCHAINS.flatMap(({ languages }) => languages)];
  throw new ExgenError('environment', `exgen has no toolchain for ${what}. It runs ${[...new Set(known)].join(', ')}.`);
}

/** The versions of those of the named tools that work here. */
export async function toolVersions(names: readonly string[]): Promise<ToolVersions> {
  const wanted = TOOLCHAINS.filter(({ tools }) => tools.some((tool) => names.includes(tool)));
  const found = await Promise.allSettled(wanted.map((toolchain) => toolchain.versions()));
  return Object.assign({}, ...found.map((result) => (result.status === 'fulfilled' ? result.value : {})));
}
