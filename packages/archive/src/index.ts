export { type ArchiveRunOptions, archiveRun } from './create.ts';
export { extractArchive, verifyArchive } from './open.ts';
export { describeVerified, printCreated, printExtracted, printRetention } from './print.ts';
