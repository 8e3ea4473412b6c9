export { type BundleReading, missingParts, type Part, programAt, readBundle, readTestable } from './bundle.ts';
export { type ConvertOptions, convertExercise } from './convert.ts';
export { exerciseAt, type FoundExercise, findExercises, readOneExercise } from './find.ts';
export type { ImportedExercise, LooseParts } from './format.ts';
export { ARTEMIS_MOUNT, javaRepositories } from './formats/artemis/repositories.ts';
export { ARTEMIS_DEFAULTS } from './formats/artemis/write.ts';
export { WRITABLE_FORMATS } from './formats/list.ts';
export { importExercises } from './import.ts';
export { ownFiles } from './own-files.ts';
