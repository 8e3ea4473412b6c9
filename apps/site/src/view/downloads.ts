import { RELEASE_FILES } from '@exgen/release';

/** Copied beside the pages. A candidate's files are not: served from there, one could run as a page. */
export const DOWNLOADS = [
  RELEASE_FILES.csv,
  RELEASE_FILES.attempts,
  RELEASE_FILES.summary,
  RELEASE_FILES.plan,
  RELEASE_FILES.manifest,
];
