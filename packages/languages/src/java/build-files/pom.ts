import { isMapping, valueAt } from '@exgen/files';
import XMLBuilder from 'fast-xml-builder';
import { XMLParser } from 'fast-xml-parser';
import type { Artifact, Coordinates, DeclaredDependencies } from './java-build.ts';

/** Properties that name each other many times would expand without end. */
const MOST_EXPANSIONS = 10_000;

const parser = new XMLParser({ parseTagValue: false, processEntities: false, removeNSPrefix: true });

export function readPom(xml: string): DeclaredDependencies {
  const project = parse(xml);
  const properties = valueAt(project, ['properties']);
  let expansions = 0;
  const expand = (text: string, depth = 0): string =>
    text.replace(/\$\{([^}]{1,1000})\}/g, (whole, name: string) => {
      const value = valueAt(properties, [name]) ?? valueAt(project, name.split('.').slice(1));
      const isSane = depth < 5 && text.length < 1000 && expansions++ < MOST_EXPANSIONS;
      return typeof value === 'string' && value.length < 1000 && isSane ? expand(value, depth + 1) : whole;
    });
  const field = (element: unknown, name: string): string | undefined => {
    const value = valueAt(element, [name]);
    return typeof value === 'string' && value !== '' ? expand(value) : undefined;
  };
  const listAt = (element: unknown, ...path: string[]): unknown[] => [valueAt(element, path) ?? []].flat();
  const coordinates = (element: unknown): { group: string; name: string } => ({
    group: field(element, 'groupId') ?? '?',
    name: field(element, 'artifactId') ?? '?',
  });
  const toArtifact = (element: unknown): Artifact => ({
    ...coordinates(element),
    version: field(element, 'version'),
    classifier: field(element, 'classifier'),
    exclusions: listAt(element, 'exclusions', 'exclusion').map(coordinates),
  });
  const management = listAt(project, 'dependencyManagement', 'dependencies', 'dependency');
  const isBom = (element: unknown): boolean => field(element, 'scope') === 'import';
  const release = ['maven.compiler.release', 'maven.compiler.source', 'java.version']
    .map((name) => field(properties, name))
    .find(Boolean);
  return {
    dependencies: listAt(project, 'dependencies', 'dependency')
      .filter((element) => field(element, 'type') !== 'pom')
      .map(toArtifact),
    managed: management.filter((element) => !isBom(element)).map(toArtifact),
    // As a BOM, a parent gives its versions and none of its plug-ins.
    boms: [...management.filter(isBom), ...listAt(project, 'parent').filter(isMapping)].map(toArtifact),
    release: Number(release?.replace(/^1\./, '')) || undefined,
  };
}

/** A pom with these dependencies. `more` has further elements of the project. */
export function writePom(
  name: string,
  { dependencies, managed = [], boms = [] }: Coordinates,
  more: object = {},
): string {
  const element = ({ group, name, version, classifier, exclusions = [] }: Artifact): object => ({
    groupId: group,
    artifactId: name,
    version,
    classifier,
    exclusions:
      exclusions.length > 0
        ? { exclusion: exclusions.map((each) => ({ groupId: each.group, artifactId: each.name })) }
        : undefined,
  });
  const management = [
    ...managed.map(element),
    ...boms.map((bom) => ({ ...element(bom), type: 'pom', scope: 'import' })),
  ];
  const project = {
    modelVersion: '4.0.0',
    groupId: 'exercise',
    artifactId: name,
    version: '1.0',
    dependencyManagement: management.length > 0 ? { dependencies: { dependency: management } } : undefined,
    dependencies: dependencies.length > 0 ? { dependency: dependencies.map(element) } : undefined,
    ...more,
  };
  return new XMLBuilder({ format: true }).build({ project });
}

// A pom that is no XML declares nothing, and the tests then fail to build, as they would under Maven.
function parse(xml: string): unknown {
  try {
    return parser.parse(xml).project;
  } catch {
    return undefined;
  }
}
