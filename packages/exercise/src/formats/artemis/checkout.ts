import { isAbsolute, join, normalize, relative } from 'node:path';
import { isInside } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import type { Part } from '../../bundle.ts';
import { ARTEMIS_MOUNT } from './repositories.ts';

export const BuildConfig = z.object({
  assignmentCheckoutPath: z.string().nullish(),
  testCheckoutPath: z.string().nullish(),
  solutionCheckoutPath: z.string().nullish(),
  checkoutSolutionRepository: z.boolean().nullish(),
});

/** Where Artemis puts each repository for a build, as folders of a bundle. */
export interface Checkout {
  mount: string;
  tests: string;
  /** A copy of the solution, for tests that compare with it. */
  solutionCopy: string | undefined;
  /** The folders that get an auxiliary repository with this `checkoutDirectory`. */
  auxiliary(directory: string): string[];
}

export function planCheckout(config: z.infer<typeof BuildConfig>, language: string): Checkout {
  const program = innerPath(config.assignmentCheckoutPath || ARTEMIS_MOUNT);
  const tests = innerPath(config.testCheckoutPath || '.');
  // Maven and Gradle work in the folder of the tests' build file, and pytest at the top.
  const top = language === 'java' ? tests : '.';
  const fromTop = (path: string): string => (isInside(top, path) ? relative(top, path) : path);
  const hasCopy = config.checkoutSolutionRepository && language !== 'java';
  return {
    mount: fromTop(program),
    tests: join('tests', fromTop(tests)),
    solutionCopy: hasCopy ? join('tests', innerPath(config.solutionCheckoutPath || 'solution')) : undefined,
    auxiliary(directory) {
      const path = innerPath(directory);
      if (program === '.' || !isInside(program, path)) return [join('tests', fromTop(path))];
      return (['starter', 'solution'] satisfies Part[]).map((part) => join(part, relative(program, path)));
    },
  };
}

function innerPath(path: string): string {
  const plain = normalize(path.trim()).replace(/(?<=.)\/$/, '');
  if (isAbsolute(plain) || plain.split('/').includes('..'))
    throw new ExgenError('input', `Its checkout path "${path}" leads outside the folder of the build.`);
  return plain;
}
