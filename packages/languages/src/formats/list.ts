import type { Framework } from '../core/suite/framework.ts';
import type { Language } from '../language.ts';
import { coderunner } from './coderunner.ts';
import { gradescope } from './gradescope/framework.ts';
import { nbgrader } from './nbgrader.ts';
import { prairielearn } from './prairielearn.ts';

/** Frameworks that run tests as a grading platform does. The reader of that platform's format names them. */
export const PLATFORMS = new Map<string, (language: Language) => Framework>([
  ['coderunner', (language) => oneByOne(coderunner(language))],
  ['gradescope', (language) => oneByOne(gradescope(language))],
  ['nbgrader', () => nbgrader],
  ['prairielearn', () => prairielearn],
]);

export function isPlatform(framework: string | null | undefined): boolean {
  return PLATFORMS.has(framework ?? '');
}

/** A platform's own script starts the program, and does not pass a mutant's number on. */
function oneByOne(framework: Framework): Framework {
  return { ...framework, buildsMutantsAlone: () => true };
}
