export { type BundleReading, type Exercise, missingParts, programAt, readBundle } from './bundle.ts';
export { exerciseAt, type FoundExercise, findExercises } from './find.ts';
export { openPlace } from './folder.ts';
export type { Imported } from './format.ts';
export { ARTEMIS_MOUNT } from './formats/artemis/read.ts';
export { javaRepositories } from './formats/artemis/repositories.ts';
export { ARTEMIS_DEFAULTS, toArtemisZip } from './formats/artemis/write.ts';
export { readTrackListing } from './formats/exercism/index.ts';
export type { LooseParts } from './formats/loose/roles.ts';
