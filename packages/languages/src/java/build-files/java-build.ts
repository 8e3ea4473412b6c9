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

export type DeclaredDependencies = Omit<JavaBuild, 'tool' | 'file'>;
