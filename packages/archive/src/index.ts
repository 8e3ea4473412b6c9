export { extractArchive, verifyArchive } from './open.ts';
export { describeVerified, printCreated, printExtracted, printRetention } from './print.ts';
export { type ArchiveRunOptions, archiveRun } from './study-files.ts';
