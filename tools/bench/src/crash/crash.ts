import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { encodeText, removeFolder, withScratchFolder, writeTree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { type Cluster, startCluster } from './cluster.ts';
import { COURSE } from './exercises.ts';
import { differences, faultsOf, leftovers, type Result, resultOf } from './inspect.ts';
import { answerRequests, faultsOfBatch } from './provider.ts';
import { type Exit, type PlannedKill, runExgen } from './run-exgen.ts';
import { MANNERS, type Manner } from './signals.ts';
import { STAGES, STUDY, type Stage } from './stages.ts';

const WAITS = 3;

export interface Kill {
  round: number;
  target: 'coordinator' | 'worker';
  manner: Manner;
  during: string;
}

export interface CrashReport {
  /** Of the undisturbed round, by attempt. */
  outcomes: Record<string, string>;
  kills: Kill[];
  faults: string[];
}

export interface CrashOptions {
  kills: number;
  seed: number;
  /** Kills `exgen study`, with its site, in place of the single commands. */
  study?: boolean;
  /** The same through a queue. A worker is killed as often as the coordinator. */
  queue?: boolean;
}

interface Round {
  folder: string;
  expected: Result;
  cluster: Cluster | undefined;
  note(kill: Omit<Kill, 'round'>): void;
}

/** Kills each stage at seeded moments, and starts it again until it ends. Then the next round, until `kills` are made. */
export async function crashTest(
  { kills, seed, study, queue }: CrashOptions,
  onKill: (kill: Kill) => void = () => {},
): Promise<CrashReport> {
  const stages = study || queue ? [STUDY] : STAGES;
  const { expected, exits } = await inNewFolder((folder) => runUndisturbed(folder, stages));
  const generator = mersenne(seed);
  const outcomes = Object.fromEntries(expected.attempts.entries().map(([id, row]) => [id, JSON.parse(row)[0]]));
  const report: CrashReport = { outcomes, kills: [], faults: [] };

  for (let round = 1; report.kills.length < kills && report.faults.length === 0; round++) {
    const note = (kill: Omit<Kill, 'round'>): void => {
      report.kills.push({ round, ...kill });
      onKill({ round, ...kill });
    };
    const faults = await inNewFolder(async (folder) => {
      await using cluster = queue ? await startCluster(folder) : undefined;
      for (const [at, stage] of stages.entries()) {
        // A few kills, too, are spread over all stages.
        const share = Math.ceil((kills - report.kills.length) / (stages.length - at));
        const draw = (): PlannedKill => drawKill(() => uniformFloat64(generator), exits[at] as Exit);
        const found = await disturb(stage, Math.min(stage.kills, share), draw, { folder, expected, cluster, note });
        if (found.length > 0) return found;
      }
      return differences(resultOf(folder), expected);
    });
    report.faults.push(...faults.map((fault) => `Round ${round}, after ${report.kills.length} kills: ${fault}`));
  }
  return report;
}

function inNewFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  return withScratchFolder((folder) => {
    cpSync(join(import.meta.dirname, 'study'), folder, { recursive: true });
    for (const [name, files] of Object.entries(COURSE))
      writeTree(
        new Map(Object.entries(files).map(([path, text]) => [path, encodeText(text)])),
        join(folder, 'course', name),
      );
    for (const path of ['tmp', ...STAGES.flatMap(({ writesTo = [] }) => writesTo)])
      mkdirSync(join(folder, path), { recursive: true });
    return use(folder);
  });
}

/** `exits` has each stage's first. */
async function runUndisturbed(folder: string, stages: readonly Stage[]): Promise<{ expected: Result; exits: Exit[] }> {
  const exits: Exit[] = [];
  for (const stage of stages) {
    let exit = await runExgen(folder, stage);
    exits.push(exit);
    while (exit.code === WAITS && answer(folder, stage)) exit = await runExgen(folder, stage);
    if (exit.code !== 0) throw new ExgenError('environment', `The undisturbed ${stage.name} failed:\n${exit.stderr}`);
  }
  return { expected: resultOf(folder), exits };
}

/** Runs a stage to its end, with up to `kills` kills. Gives the first faults. */
async function disturb(stage: Stage, kills: number, draw: () => PlannedKill, round: Round): Promise<string[]> {
  const { folder, expected, cluster } = round;
  for (let [made, runs, progress] = [0, 1, '']; ; runs++) {
    const note = (target: Kill['target'], manner: Manner, own: string): void => {
      made++;
      round.note({ target, manner, during: stage === STUDY ? partOfStudy(own, progress + own) : stage.name });
    };
    const planned = made < kills ? draw() : undefined;
    const ofWorker = cluster && made + 1 < kills ? draw() : undefined;
    let replaced: Promise<string[]> | undefined;
    const exit = await runExgen(folder, stage, cluster?.flags, planned, (stderr) => {
      // Early, so that the coordinator is often still there to see it.
      if (!cluster || !ofWorker || replaced || stderr.split('\n').length <= ofWorker.lines / 2) return;
      note('worker', ofWorker.manner, stderr);
      replaced = Bun.sleep(ofWorker.delayMs).then(() => cluster.replaceWorker(ofWorker.manner));
    });
    exit.survivors.push(...((await replaced) ?? []));
    const isWaiting = !!stage.batch && exit.code === WAITS;
    const faults = [
      ...faultsOfExit(exit, isWaiting, folder, planned),
      ...faultsOf(folder, expected),
      ...(stage.batch ? faultsOfBatch(join(folder, stage.batch), isWaiting) : []),
    ];
    if (isWaiting && !answer(folder, stage)) faults.push(`It waits, and asks for nothing:\n${exit.stderr}`);
    if (faults.length > 0) return faults.map((fault) => `${stage.name}, ${planned?.manner ?? 'not killed'}: ${fault}`);
    if (exit.code === 0 && !(stage.isRepeatable && made < kills && runs < 2 * kills)) return [];
    if (planned && exit.code !== 0 && !isWaiting) note('coordinator', planned.manner, exit.stderr);
    progress += exit.stderr;
  }
}

function answer(folder: string, { batch }: Stage): boolean {
  return !!batch && answerRequests(join(folder, batch));
}

/** A stage outlasts several of them. Silences reach the start-up, and whatever else prints nothing. */
function drawKill(random: () => number, { stderr, longestSilenceMs, changes, writingMs }: Exit): PlannedKill {
  const manner = MANNERS[Math.floor(random() ** 2 * MANNERS.length)] as Manner;
  const lines = Math.ceil((random() * stderr.split('\n').length) / 4);
  const silenceMs = random() ** 1.5 * 3 * longestSilenceMs;
  // Most of the rest come while files are written, which takes too short a time to be hit by chance.
  if (changes === 0 || random() < 0.2) return { manner, lines, delayMs: random() * 100, silenceMs };
  const never = Number.POSITIVE_INFINITY;
  const delayMs = random() < 0.5 ? 0 : (random() * writingMs) / 2;
  return { manner, lines: never, changes: Math.ceil(random() ** 2 * changes), delayMs };
}

function faultsOfExit(
  { code, stderr, wasKilled, survivors }: Exit,
  isWaiting: boolean,
  folder: string,
  planned?: PlannedKill,
): string[] {
  // Nothing is left to tidy up after that. What is left in the course stays, and must not get in the way.
  const mayLeave = wasKilled && planned?.manner === 'SIGKILL to every process';
  const left = leftovers(folder);
  left.forEach(removeFolder);
  const codes = wasKilled ? [0, 130, 137, 143] : [0];
  return [
    ...(isWaiting || codes.includes(code) ? [] : [`exgen exited with code ${code}:\n${stderr.slice(-2000)}`]),
    ...survivors.map((command) => `A process is left: ${command}`),
    ...(mayLeave ? [] : left.map((path) => `A folder is left: ${path}`)),
  ];
}

/** From what the killed process printed, and what all of its study's did. */
function partOfStudy(own: string, all: string): string {
  if (/^evaluate judge: (\d+) of \1 done/m.test(all)) return 'publishing';
  const stage = [...own.matchAll(/^(generate|evaluate)\b/gm)].at(-1)?.[1];
  if (stage) return stage === 'generate' ? 'generating' : 'evaluating';
  return all === own ? 'starting' : 'resuming';
}
