import type { SuiteOptions, Testable } from './framework.ts';
import { openSuite, type Suite } from './suite.ts';

/**
 * As `openSuite`, for runs with and without a seed that take turns. Where each change would start the interpreter anew,
 * those with a seed get a sandbox of their own.
 */
export async function openSuiteForSeeds(exercise: Testable, options: SuiteOptions, host?: Suite): Promise<Suite> {
  const suite = await openSuite(exercise, options, host);
  let seeded: Suite | undefined;
  return {
    ...suite,
    async run(variant) {
      const isApart = variant.seed && (seeded || (await suite.session.toolchain.startsAnewForSeed?.(exercise)));
      return (isApart ? (seeded ??= await openSuite(exercise, options)) : suite).run(variant);
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([suite, seeded].map((each) => each?.[Symbol.asyncDispose]()));
    },
  };
}
