import { Repository } from '../journal.ts';
import { author, type GeneratedExercise, hashPick } from './author.ts';
import { ENDINGS, type JobEnding } from './endings.ts';
import { exportTrace, type ModelCall } from './trace.ts';
import { type Exercise, type Job, MODEL, type World } from './world.ts';

const USUAL_ENDINGS = ['MECHANICAL_REPAIR_EXHAUSTED', 'NO_ADMISSIBLE_CONCEPT', 'SUCCESS', 'SUCCESS', 'SUCCESS'];

/** Plays one job: progress, then its terminal event, and a moment later its final usage. */
export function playJob(world: World, exercise: Exercise, brief: string, profile: string): Job {
  const job = world.startJob(exercise, 'whole');
  const name = world.options.endingOf?.(brief) ?? USUAL_ENDINGS[hashPick(16, profile, brief)] ?? 'NEEDS_REVIEW';
  const written = author(brief, profile, exercise.packageName);
  const calls: ModelCall[] = Array.from({ length: (profile === 'draft' ? 2 : 5) + hashPick(3, brief) }, (_, turn) => ({
    id: `${job.id}-${turn}`,
    input: brief.length + 1000 * (turn + 1),
    output: 400,
  }));
  const events: object[] = [];
  const tell = (event: object): unknown => events.push({ timestamp: new Date().toISOString(), ...event });
  const status = { jobId: job.id, mode: 'GENERATE', ownedByCaller: true, effortProfile: profile, events };
  const report = (facts: object): unknown => Object.assign(status, facts);
  job.status = status;
  report({ cancellable: true, accountingState: 'PENDING', usage: usageTotals(calls.slice(0, 1)) });
  tell({ type: 'STARTED', message: 'Started' });

  const end = ({ event, saves, lastProgress = 'Verifying the exercise.' }: JobEnding): void => {
    job.cancel = undefined;
    if (!event) return void Object.assign(job, { running: false, status: undefined });
    tell({ type: 'PROGRESS', message: lastProgress });
    tell({ ...event, ...(saves && save(world, exercise, written, saves)) });
    if (!saves) job.unsaved = { jobId: job.id, completeness: 'PARTIAL', problemStatement: written.statement };
    report({ cancellable: false, artifactsRetained: !saves });
    setTimeout(() => {
      job.running = false;
      report({ accountingState: world.options.accounting ?? 'COMPLETE', usage: usageTotals(calls) });
      exportTrace(world.options, job, event.type.toLowerCase(), calls);
    }, 50);
  };
  job.cancel = () => end(ENDINGS.CANCELLED as JobEnding);
  world.later(() => job.cancel && end(ENDINGS[name] as JobEnding));
  return job;
}

function save(world: World, exercise: Exercise, written: GeneratedExercise, saves: JobEnding['saves']): object {
  if (saves === 'nothing new') return { liveExerciseChanged: false };
  const names = saves === 'part' ? Repository.options.slice(0, 1) : Repository.options;
  const commits = Object.fromEntries(
    names.map((name) => [name, world.commit(exercise, name, written.repositories[name])]),
  );
  if (saves === 'part') return { liveExerciseChanged: true, savedRepositoryCommits: commits };
  Object.assign(exercise, { title: written.title, problemStatement: written.statement });
  world.learnTests(exercise, written);
  const version = world.nextId();
  exercise.versions.set(version, {
    id: exercise.id,
    title: exercise.title,
    problemStatement: exercise.problemStatement,
    programmingData: {
      templateParticipation: { commitId: commits.template },
      solutionParticipation: { commitId: commits.solution },
      testsCommitId: commits.tests,
    },
  });
  return { liveExerciseChanged: true, savedExerciseVersionId: version, savedRepositoryCommits: commits };
}

/** Cached tokens and cost are unknown, and show as 0, as they do in Artemis. */
function usageTotals(calls: readonly ModelCall[]): object {
  return {
    modelCalls: calls.length,
    toolCalls: calls.length - 1,
    inputTokens: calls.reduce((sum, { input }) => sum + input, 0),
    outputTokens: calls.reduce((sum, { output }) => sum + output, 0),
    cachedInputTokens: 0,
    cachedInputTokensComplete: false,
    estimatedCostEur: 0,
    estimatedCostEurComplete: false,
    models: [MODEL],
    providerRequestIds: calls.map(({ id }) => id),
    providerRequestIdsComplete: true,
  };
}
