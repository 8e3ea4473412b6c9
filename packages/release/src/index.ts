export { chooseCalibration } from './calibration.ts';
export { FILES as RELEASE_FILES, type Release } from './contents.ts';
export { createRelease, type ReleaseOptions } from './create.ts';
export { readCandidate, readRelease } from './read.ts';
export { type ReleaseCheck, verifyRelease } from './verify.ts';
