export const ARTEMIS_MOUNT = 'assignment';

/** Each part of a bundle: its folder in a course repository, and how its name ends in an export. */
export const REPOSITORIES = [
  { part: 'starter', folder: 'template', suffix: '-exercise' },
  { part: 'solution', folder: 'solution', suffix: '-solution' },
  { part: 'tests', folder: 'tests', suffix: '-tests' },
] as const;
