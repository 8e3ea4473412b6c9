import { randomUUID } from 'node:crypto';
import type { Tree } from '@exgen/files';
import { STAND_IN_MODEL } from '@exgen/protocol';
import type { Repository } from '../journal.ts';
import type { GeneratedExercise } from './author.ts';
import type { InjectedFault } from './faults.ts';
import { type RouteRequest, type RouteResponse, refuse, type Step } from './http.ts';

export const COURSE_ID = 1;
export const ACCOUNT = { username: 'rehearsal', password: 'rehearsal' };
export const PROFILES = ['draft', 'standard'];
export const MODEL = `${STAND_IN_MODEL}/no-model`;

/** They are read at each request, so a test can change them as it goes. */
export interface StandInOptions {
  port?: number;
  /** Offers only what that variant of Artemis does. Default: both flows, and every Java build tool. */
  variant?: 'released' | 'branch' | 'stack';
  jobMs?: number;
  faults?: InjectedFault[];
  /** The name of a job's ending. Default: mostly a saved exercise. */
  endingOf?(brief: string): string | undefined;
  accounting?: 'COMPLETE' | 'INCOMPLETE';
  /** An OTLP/HTTP address, to which each job's trace goes. */
  traces?: string;
  /** Waited for before a step is taken, and again before it is answered. */
  onStep?(step: Step, moment: 'before' | 'after'): unknown;
  log?(line: string): void;
}

export interface Job {
  id: string;
  exerciseId: number;
  /** `whole`, or the repository of a staged job. */
  kind: 'whole' | Repository;
  running: boolean;
  /** Of a whole-exercise job: its status as the API shows it, until that expires. */
  status?: Record<string, unknown>;
  unsaved?: object;
  cancel?(): void;
}

export interface Exercise {
  id: number;
  shortName: string;
  title: string;
  packageName: string;
  projectType: string;
  releaseDate?: string;
  /** With test ids, as Artemis stores it. */
  problemStatement: string;
  testCases: { id: number; testName: string }[];
  repositories: Partial<Record<Repository, { files: Tree; head: string }>>;
  versions: Map<number, object>;
}

export interface Route {
  step: Step;
  /** Matches the method, a space and the path. */
  pattern: RegExp;
  answer(world: World, call: RouteRequest): RouteResponse | Promise<RouteResponse>;
}

/** All that the stand-in remembers. It ends with the process. */
export class World {
  readonly exercises = new Map<number, Exercise>();
  /** Every job that was ever started, and so paid for. */
  readonly jobs: Job[] = [];
  readonly tokens = new Set<string>();
  /** The brief of each drafted statement. */
  readonly drafts = new Map<string, string>();
  readonly #timers = new Set<Timer>();
  #lastId = 100;

  constructor(readonly options: StandInOptions) {}

  nextId(): number {
    return ++this.#lastId;
  }

  exercise(id: string | undefined): Exercise {
    return this.exercises.get(Number(id)) ?? refuse(404);
  }

  runningJob({ id }: Exercise): Job | undefined {
    return this.jobs.find((job) => job.exerciseId === id && job.running);
  }

  startJob({ id }: Exercise, kind: Job['kind']): Job {
    const job = { id: randomUUID(), exerciseId: id, kind, running: true };
    this.jobs.push(job);
    this.options.log?.(`Started the job ${job.id} (${kind}) on the exercise ${id}.`);
    return job;
  }

  commit(exercise: Exercise, name: Repository, files: Tree): string {
    const head = Bun.SHA1.hash(randomUUID(), 'hex');
    exercise.repositories[name] = { files, head };
    return head;
  }

  /** Registers the tests, and puts their ids into the statement. */
  learnTests(exercise: Exercise, { testNames }: GeneratedExercise): void {
    exercise.testCases = testNames.map((testName) => ({ id: this.nextId(), testName }));
    const ids = new Map(exercise.testCases.map(({ id, testName }) => [testName, `<testid>${id}</testid>`]));
    exercise.problemStatement = exercise.problemStatement.replace(/\w+/g, (word) => ids.get(word) ?? word);
  }

  /** Acts when a job's time is up. */
  later(act: () => void): void {
    this.#timers.add(setTimeout(act, this.options.jobMs ?? 1000));
  }

  stop(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
