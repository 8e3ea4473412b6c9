import type { Artifact, DeclaredDependencies } from './java-build.ts';

const CONFIGURATION =
  /(?:^|[{;])[ \t]*(?:api|implementation|compile|compileOnly|runtimeOnly|test(?:Implementation|Compile|CompileOnly|RuntimeOnly))(?=[ \t(])((?:\$\{[^}\n]*\}|[(,]\s*|[^\n;{}])*)/gm;

/** Reads the usual ways of declaring a dependency, in Groovy and in Kotlin, without running either. */
export function readGradle(script: string, properties: string): DeclaredDependencies {
  const code = script.replace(/("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?\*\//g, '$1');
  const variables = new Map(
    [
      ...properties.matchAll(/^([\w.]+)[ \t]*=[ \t]*(\S+)/gm),
      ...code.matchAll(/\b(\w+)(?:\s*:\s*String)?\s*=\s*['"]([^'"\n]*)['"]/g),
    ].map(([, name, value]) => [name, value]),
  );
  const expand = (text: string): string =>
    text.replace(/\$\{(?:\w+\.)*(\w+)\}|\$(\w+)/g, (whole, braced, bare) => variables.get(braced ?? bare) ?? whole);
  const declarations: DeclaredDependencies = { dependencies: [], managed: [], boms: [], release: readRelease(code) };
  for (const [, rest = ''] of code.matchAll(CONFIGURATION)) {
    const list = /[pP]latform\s*\(/.test(rest) ? declarations.boms : declarations.dependencies;
    list.push(...readArtifacts(expand(rest), (name) => variables.get(name)));
  }
  return declarations;
}

function readArtifacts(declaration: string, variable: (name: string) => string | undefined): Artifact[] {
  // Jars in the exercise are on the class path anyway.
  if (/\b(files|fileTree)\s*\(/.test(declaration)) return [];
  const named = (key: string): string | undefined => {
    const [, literal, name] = new RegExp(`\\b${key}\\s*[:=]\\s*(?:['"]([^'"]*)['"]|(\\w+))`).exec(declaration) ?? [];
    return literal ?? (name && (variable(name) ?? `$${name}`));
  };
  const group = named('group');
  if (group) return [{ group, name: named('name') ?? '?', version: named('version'), classifier: named('classifier') }];
  const notations = [...declaration.matchAll(/['"]([^'"]+)['"]/g)].map(([, notation = '']) => notation.split(':'));
  if (notations.length === 0 || notations.some(([group, name]) => !group || !name))
    return [{ group: declaration.trim(), name: '' }];
  return notations.map(([group = '', name = '', version, classifier]) => ({ group, name, version, classifier }));
}

function readRelease(code: string): number | undefined {
  const found =
    /JavaLanguageVersion\.of\((\d+)\)|sourceCompatibility\s*=\s*['"]?(?:JavaVersion\.VERSION_)?(?:1[._])?(\d+)/.exec(
      code,
    );
  return Number(found?.[1] ?? found?.[2]) || undefined;
}
