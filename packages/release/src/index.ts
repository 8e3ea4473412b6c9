export { type ArchiveOptions, type CreatedArchive, createArchive, type StudyFiles } from './archive/create.ts';
export type { ArchiveFacts } from './archive/format.ts';
export { type ArchiveCheck, type Extracted, extractArchive, verifyArchive } from './archive/open.ts';
export { chooseCalibration } from './calibration.ts';
export { deriveAgain, FILES as RELEASE_FILES, type Release, SIGNATURE } from './contents.ts';
export { createRelease, type ReleaseOptions } from './create.ts';
export { readCandidate, readRelease } from './read.ts';
export type { Signature, Signers } from './signature.ts';
export { type ReleaseCheck, readVerifiedRelease, signRelease, verifyRelease, verifySignedRelease } from './verify.ts';
