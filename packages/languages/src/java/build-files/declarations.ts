import { type Tree, textOf } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { readGradle } from './gradle.ts';
import type { Artifact, JavaBuild } from './java-build.ts';
import { readPom } from './pom.ts';

export const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts'];

const PLAIN = /^\w[\w.-]*$/;

/** Throws an `environment` error for a declaration that only the build tool itself could read. */
export function readJavaBuild(tree: Tree): JavaBuild | undefined {
  const file = BUILD_FILES.find((name) => tree.has(name));
  if (!file) return undefined;
  const tool = file === 'pom.xml' ? 'maven' : 'gradle';
  const declared =
    tool === 'maven' ? readPom(textOf(tree, file)) : readGradle(textOf(tree, file), textOf(tree, 'gradle.properties'));
  for (const artifact of [...declared.dependencies, ...declared.boms]) {
    if (isPlain(artifact)) continue;
    const advice = 'exgen does not run the build tool, so write it out as group:name:version, with a fixed version.';
    throw new ExgenError(
      'environment',
      `${file} declares ${formatArtifact(artifact)}, which exgen cannot resolve. ${advice}`,
    );
  }
  return { tool, file, ...declared, managed: declared.managed.filter(isPlain) };
}

export function formatArtifact({ group, name, version }: Artifact): string {
  return [group, name, version].filter(Boolean).join(':');
}

// These values are written into a pom of our own, where `${...}` would reach Maven's properties and environment.
function isPlain({ group, name, version = '0', classifier = 'none', exclusions = [] }: Artifact): boolean {
  const excluded = exclusions.flatMap((each) => [each.group, each.name]).filter((part) => part !== '*');
  return [group, name, version, classifier, ...excluded].every((part) => PLAIN.test(part));
}
