export { chooseCalibration } from './calibration.ts';
export { deriveAgain, FILES as RELEASE_FILES, type Release, SIGNATURE } from './contents.ts';
export { createRelease, type ReleaseOptions } from './create.ts';
export { classify } from './kind.ts';
export { compareWithConfig } from './publication.ts';
export { readCandidate, readRelease } from './read.ts';
export type { Signature, Signers } from './signature.ts';
export { isRelease, openRelease, signRelease, verifyRelease, verifySignedRelease } from './verify.ts';
export { writeRelease } from './write.ts';
