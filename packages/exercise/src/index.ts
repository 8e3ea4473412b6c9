export {
  type Artifact,
  type Declarations,
  formatArtifact,
  type JavaBuild,
  readJavaBuild,
} from './build-files/declarations.ts';
export { ARES, classPathRoots, isOwnTest, packageOf, usesVintage } from './build-files/java-layout.ts';
export { writePom } from './build-files/pom.ts';
export { type BundleReading, type Exercise, hasInputFiles, missingParts, programAt, readBundle } from './bundle.ts';
export { ARTEMIS_DEFAULTS, toArtemisZip } from './exporters/artemis.ts';
export { javaRepositories } from './exporters/artemis-repositories.ts';
export { ARTEMIS_MOUNT } from './importers/artemis.ts';
export { readTrackListing } from './importers/exercism/importer.ts';
export { exerciseAt, type FoundExercise, findExercises } from './importers/find.ts';
export type { Imported } from './importers/importer.ts';
export type { LooseParts } from './importers/loose/roles.ts';
export { openPlace } from './importers/place.ts';
export { extensionOf, isSourceOf, isTestFile, LANGUAGE_NAMES, languageName, languageOf } from './languages.ts';
