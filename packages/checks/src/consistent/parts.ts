import type { BundleReading } from '@exgen/exercise';
import type { Conventions } from '@exgen/languages';
import type { Claim } from './claim.ts';
import { type OracleClass, readOracle } from './oracle.ts';
import { type Declared, Program, type Use } from './program.ts';
import { resolveUse } from './resolve.ts';
import { readStatement, type Statement } from './statement/statement.ts';

/** Of one declaration. */
const MOST_USES = 300;

/** The four parts of an exercise, read for comparison. */
export interface Parts {
  statement: Statement;
  starter: Program;
  solution: Program;
  tests: Program;
  oracle: OracleClass[];
  conventions: Conventions;
  /** Everything that the other parts say about the solution. */
  claims: Claim[];
  /** The words that a student can read, in the statement or the starter. */
  given: { has(word: string): boolean; hasInAnyCase(word: string): boolean };
  /** Where the tests use each declaration of the solution. */
  needs: Map<Declared, Use[]>;
}

/** Undefined when the solution is in no language whose declarations can be read. */
export async function readParts(bundle: BundleReading): Promise<Parts | undefined> {
  const solution = await Program.read('solution', bundle.solution);
  const main = solution.sources.find(({ declarations }) => declarations.length > 0);
  if (!main) return undefined;
  const { conventions } = main;
  const starter = await Program.read('starter', bundle.starter);
  const tests = await Program.read('tests', bundle.tests);
  const statement = await readStatement(bundle.statement ?? '', main.file + (conventions.statementExtension ?? ''));
  const oracle = readOracle(bundle.tests);
  const claims: Claim[] = [
    ...statement.claims,
    ...starter.declarations
      .filter(({ isImplied }) => !isImplied)
      .map((item): Claim => ({ ...item, side: 'starter', form: 'declared' })),
    ...tests.declarations
      .filter(({ isPrototype, name }) => isPrototype && solution.named(name).length > 0)
      .map((item): Claim => ({ ...item, side: 'tests', form: 'declared' })),
    ...oracle.flatMap(({ claims }) => claims),
  ];
  const needs = new Map<Declared, Use[]>();
  for (const use of tests.uses)
    for (const target of resolveUse(use, solution, tests, conventions)) {
      const uses = needs.get(target) ?? [];
      if (uses.length < MOST_USES) needs.set(target, [...uses, use]);
    }
  const words = statement.words.union(starter.words);
  const lowered = new Set(words.values().map((word) => word.toLowerCase()));
  const given = {
    has: (word: string) => words.has(word),
    hasInAnyCase: (word: string) => lowered.has(word.toLowerCase()),
  };
  return { statement, starter, solution, tests, oracle, conventions, claims, given, needs };
}
