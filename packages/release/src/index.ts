export { chooseCalibration } from './calibration.ts';
export {
  deriveAgain,
  FILES as RELEASE_FILES,
  filesDigest,
  type Release,
  SIGNATURE,
  withheldSingles,
} from './contents.ts';
export { createRelease, type ReleaseOptions } from './create.ts';
export { classify } from './kind.ts';
export { compareWithConfig } from './publication.ts';
export { readCandidate, readRelease } from './read.ts';
export type { Signature, Signers } from './signature.ts';
export { readSums } from './sums.ts';
export { isRelease, openRelease, signRelease, verifyRelease, verifySignedRelease } from './verify.ts';
export { writeRelease } from './write.ts';
