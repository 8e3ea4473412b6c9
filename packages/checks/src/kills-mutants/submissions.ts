import { basename, extname } from 'node:path';
import type { Tree } from '@exgen/files';
import { compareSubmissions, type Search, type WitnessGroup } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import type { Submission } from '../submission.ts';

export interface SubmissionResults extends Record<'groups' | 'disputed', WitnessGroup[]> {
  /** Those that pass every test. The groups refer to this list. */
  passing: string[];
}

/** Runs the tests on the submissions, and compares those that pass with the solution. */
export async function judgeSubmissions(context: CheckContext, search: Search): Promise<SubmissionResults> {
  const [passing, programs]: [string[], { files: Tree }[]] = [[], []];
  const timeLimitMs = await context.scaledLimitMs();
  for (const submission of context.submissions) {
    const files = await placeFiles(context, submission);
    const run = files && (await context.run({ name: 'programs', files, timeLimitMs, failFast: true }));
    if (!files || run?.status !== 'passed') continue;
    passing.push(submission.name);
    programs.push({ files });
  }
  if (programs.length === 0) return { passing, groups: [], disputed: [] };
  return { passing, ...(await compareSubmissions(search, programs)) };
}

/** In place of the files that the student must write. Undefined if it has none of them. */
async function placeFiles(context: CheckContext, { files, isFile }: Submission): Promise<Tree | undefined> {
  const { solution, starter } = context.bundle;
  const sources = (await context.assignment()).solution.map(({ path }) => path);
  const open = (sources.length > 0 ? sources : [...solution.keys()]).filter(
    (path) => !Bun.deepEquals(solution.get(path), starter.get(path)),
  );
  const placed = [...files].map(([path, content]) => {
    const sameKind = open.filter((each) => extname(each) === extname(path));
    const namesake =
      [...solution.keys()].find((each) => each === path) ?? open.find((each) => basename(each) === basename(path));
    const isOnly =
      sameKind.length === 1 &&
      (isFile || [...files.keys()].filter((each) => extname(each) === extname(path)).length === 1);
    return [namesake ?? (isOnly ? (sameKind[0] as string) : path), content] as const;
  });
  if (!placed.some(([path]) => open.includes(path))) return undefined;
  return new Map([...[...solution].filter(([path]) => !open.includes(path)), ...placed]);
}
