import { ARTEMIS_MOUNT } from '@exgen/exercise';
import { checkTree, encodeText, nest, readZip, removeFolder, type Tree, toJson, writeTree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { Misconfigured, NoAnswer } from './errors.ts';
import { headCommit } from './git-head.ts';
import { Repository } from './journal.ts';
import { exercisePath, type TryContext } from './try-context.ts';

const PARTS = { template: 'starter', solution: 'solution', tests: 'tests' };

const text = z.string().nullish();
const Participation = z.object({ commitId: text }).nullish();

/** An exercise as it is now, or a saved version of it. */
const Snapshot = z.object({
  id: z.number(),
  title: text,
  problemStatement: text,
  programmingData: z
    .object({ templateParticipation: Participation, solutionParticipation: Participation, testsCommitId: text })
    .nullish(),
});

const TestCases = z.array(z.object({ id: z.number(), testName: text }));

/** What a job says that it saved. */
export interface Saved {
  version?: number | null;
  commits: Record<string, string | null | undefined>;
}

export function fetchRepository(work: TryContext, name: Repository): Promise<{ files: Tree; head: string }> {
  return work.client.withRetries(async () => {
    const path = `${exercisePath(work)}/export-instructor-repository/${name.toUpperCase()}`;
    const { bytes } = await work.client.send('GET', path);
    const files = await readZip(bytes, `The ${name} repository`).catch((error: Error) => {
      throw /cut short|damaged/.test(error.message) ? new NoAnswer(error.message) : error;
    });
    const head = await headCommit(bytes);
    if (!head)
      throw new Misconfigured(`The export of the ${name} repository names no commit, so it cannot be verified.`);
    return { files, head };
  });
}

/** Writes the bundle to the disk. Throws an ExgenError if what Artemis has is not what was saved, or is not a bundle. */
export async function exportBundle(work: TryContext, saved?: Saved): Promise<void> {
  const { client, journal, parameters, request } = work;
  const fetchEvidence = <T>(name: string, path: string, schema: z.ZodType<T>): Promise<T> =>
    client.withRetries(async () => {
      const reply = await client.send('GET', path);
      journal.keepEvidence(name, reply.bytes);
      return reply.json(schema);
    });
  const version = `exercise/exercises/${journal.entry.exercise_id}/versions/${saved?.version}`;
  const snapshot = await fetchEvidence('exercise', saved?.version ? version : exercisePath(work), Snapshot);
  const tests = await fetchEvidence('test-cases', `${exercisePath(work)}/test-cases`, TestCases);
  const { templateParticipation, solutionParticipation, testsCommitId } = snapshot.programmingData ?? {};
  const versioned = {
    template: templateParticipation?.commitId,
    solution: solutionParticipation?.commitId,
    tests: testsCommitId,
  };
  const bundle = new Map<string, Uint8Array>();
  for (const name of Repository.options) {
    const { files, head } = await fetchRepository(work, name);
    if (saved) verify(name, head, [saved.commits[name], versioned[name]]);
    for (const [path, content] of nest(files, PARTS[name])) bundle.set(path, content);
  }
  const statement = withTestNames(snapshot.problemStatement ?? '', tests);
  if (statement) bundle.set('statement.md', encodeText(statement));
  const title = snapshot.title?.replace(journal.entry.short_name ?? '', '').trim() || 'Exercise';
  const artemis = { packageName: parameters.package_name, projectType: parameters.project_type };
  bundle.set('exercise.json', encodeText(toJson({ title, language: 'java', mount: ARTEMIS_MOUNT, artemis })));
  checkTree(bundle);
  // A crash may have left half a bundle. A frozen tree is synced, so it is safe once the exercise is deleted.
  removeFolder(request.output_dir);
  writeTree(bundle, request.output_dir, { frozen: true });
}

function verify(name: Repository, head: string, claims: (string | null | undefined)[]): void {
  const commits = claims.filter(Boolean);
  if (commits.length === 0) throw new ExgenError('input', `The job names no saved commit of the ${name} repository.`);
  const other = commits.find((commit) => commit !== head);
  if (other) throw new ExgenError('input', `The ${name} repository is at ${head}, but the job saved ${other}.`);
}

/** An id that no test has stays, for the checks to report. */
function withTestNames(statement: string, tests: z.infer<typeof TestCases>): string {
  const names = new Map(tests.map(({ id, testName }) => [String(id), testName]));
  return statement.replace(/<testid>(\d+)<\/testid>/g, (whole, id) => names.get(id) ?? whole);
}
