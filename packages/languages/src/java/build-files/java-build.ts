import { dirname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';

export const ARES = { group: 'de.tum.in.ase', name: 'artemis-java-test-sandbox' };

export interface Artifact {
  group: string;
  name: string;
  /** Absent when a BOM gives it. */
  version?: string;
  classifier?: string;
  exclusions?: { group: string; name: string }[];
}

/** All that exgen takes from a Java build file. Its plug-ins, repositories and code are never used. */
export interface JavaBuild {
  tool: 'maven' | 'gradle';
  file: string;
  dependencies: Artifact[];
  /** Versions for dependencies that state none. */
  managed: Artifact[];
  boms: Artifact[];
  /** The Java version that it asks for. */
  release: number | undefined;
}

export type Coordinates = Pick<JavaBuild, 'dependencies'> & Partial<JavaBuild>;
export type DeclaredDependencies = Omit<JavaBuild, 'tool' | 'file'>;

/** Empty for the default package. */
export function declaredPackage(source: string): string {
  return /^[^\S\n]*package\s+([\w.]+)\s*;/m.exec(source)?.[1] ?? '';
}

/** That of each source. */
export function declaredPackages(tree: Tree): string[] {
  return [...tree.keys()].flatMap((path) => (path.endsWith('.java') ? declaredPackage(textOf(tree, path)) : []));
}

/** The folders at which the package paths of a tree's sources and resources start, longest first. */
export function classPathRoots(tree: Tree): string[] {
  const roots = [...tree.keys()].flatMap((path) => {
    if (!path.endsWith('.java')) return /^(.*?\bsrc\/\w+\/resources)\//.exec(path)?.[1] ?? [];
    const [folder, inner] = [dirname(path), declaredPackage(textOf(tree, path)).replaceAll('.', '/')];
    return inner && `/${folder}`.endsWith(`/${inner}`)
      ? folder.slice(0, -inner.length).replace(/\/$/, '') || '.'
      : folder;
  });
  return [...new Set(roots)].sort((a, b) => b.length - a.length);
}

/** Whether any source has tests for JUnit 3 or 4, which need an engine of their own. */
export function usesVintage(tests: Tree): boolean {
  return tests
    .keys()
    .some((path) => path.endsWith('.java') && /\borg\.junit\.(Test|\*)|junit\.framework/.test(textOf(tests, path)));
}

/** A program's own tests, which no build takes for a part of it. */
export function isOwnTest(path: string): boolean {
  return /(^|\/)src\/test\/|^assignment\/test\//.test(path);
}
