import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, withScratchFolder } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { startCluster } from './cluster.ts';
import { differences, faultsOfRun, leftovers, type Result, resultOf } from './inspect.ts';
import { type PlannedKill, runStudy, type StudyExit } from './run-study.ts';
import { MANNERS, type Manner } from './signals.ts';

export interface Kill {
  study: number;
  target: 'coordinator' | 'worker';
  manner: Manner;
  during: string;
}

export interface CrashReport {
  /** Of the undisturbed study, by attempt. */
  outcomes: Record<string, string>;
  kills: Kill[];
  faults: string[];
}

/**
 * Kills `exgen study` at seeded moments, and starts it again until it ends. Then the next study, until `kills` are made.
 * With `queue`, a worker is killed as often as the coordinator.
 */
export async function crashTest(
  { kills, seed, queue }: { kills: number; seed: number; queue?: boolean },
  onKill: (kill: Kill) => void = () => {},
): Promise<CrashReport> {
  const [expected, undisturbed] = await inNewStudy(async (folder): Promise<[Result, StudyExit]> => {
    const exit = await runStudy(folder);
    if (exit.code !== 0) throw new ExgenError('environment', `The undisturbed study failed:\n${exit.stderr}`);
    return [resultOf(folder), exit];
  });
  const draw = drawKills(seed, undisturbed);
  const outcomes = Object.fromEntries(expected.attempts.entries().map(([id, row]) => [id, JSON.parse(row)[0]]));
  const report: CrashReport = { outcomes, kills: [], faults: [] };

  for (let study = 1; report.kills.length < kills && report.faults.length === 0; study++) {
    await inNewStudy(async (folder) => {
      await using cluster = queue ? await startCluster(folder) : undefined;
      for (let progress = ''; report.faults.length === 0; ) {
        const note = (target: Kill['target'], manner: Manner, own: string): void => {
          const kill = { study, target, manner, during: stageOf(own, progress + own) };
          report.kills.push(kill);
          onKill(kill);
        };
        const planned = report.kills.length < kills ? draw() : undefined;
        const ofWorker = cluster && report.kills.length + 1 < kills ? draw() : undefined;
        let replaced: Promise<string[]> | undefined;
        const exit = await runStudy(folder, cluster?.flags, planned, (stderr) => {
          // Early, so that the coordinator is often still there to see it.
          if (!cluster || !ofWorker || replaced || stderr.split('\n').length <= ofWorker.lines / 2) return;
          note('worker', ofWorker.manner, stderr);
          replaced = Bun.sleep(ofWorker.delayMs).then(() => cluster.replaceWorker(ofWorker.manner));
        });
        exit.survivors.push(...((await replaced) ?? []));
        const faults = [...faultsOfExit(exit, folder, planned), ...faultsOfRun(folder, expected)];
        if (exit.code === 0) faults.push(...differences(resultOf(folder), expected));
        report.faults.push(...faults.map((fault) => `Study ${study}, after ${report.kills.length} kills: ${fault}`));
        if (!planned || exit.code === 0) return;
        note('coordinator', planned.manner, exit.stderr);
        progress += exit.stderr;
      }
    });
  }
  return report;
}

function inNewStudy<T>(use: (folder: string) => Promise<T>): Promise<T> {
  return withScratchFolder((folder) => {
    cpSync(join(import.meta.dirname, 'study'), folder, { recursive: true });
    return use(folder);
  });
}

/** A study outlasts some ten of them. Silences reach the start-up, the release and the site, which print nothing. */
function drawKills(seed: number, { stderr, longestSilenceMs }: StudyExit): () => PlannedKill {
  const generator = mersenne(seed);
  const random = (): number => uniformFloat64(generator);
  return () => ({
    manner: MANNERS[Math.floor(random() ** 2 * MANNERS.length)] as Manner,
    lines: Math.ceil((random() * stderr.split('\n').length) / 4),
    delayMs: random() * 100,
    silenceMs: random() ** 1.5 * 3 * longestSilenceMs,
  });
}

function faultsOfExit(
  { code, stderr, wasKilled, survivors }: StudyExit,
  folder: string,
  planned?: PlannedKill,
): string[] {
  const left = leftovers(folder);
  left.forEach(removeFolder);
  // Nothing is left to tidy up after that.
  const mayLeave = wasKilled && planned?.manner === 'SIGKILL to every process';
  const codes = wasKilled ? [0, 130, 137, 143] : [0];
  return [
    ...(codes.includes(code) ? [] : [`exgen exited with code ${code}:\n${stderr.slice(-2000)}`]),
    ...survivors.map((command) => `A process is left: ${command}`),
    ...(mayLeave ? [] : left.map((path) => `A folder is left: ${path}`)),
  ];
}

/** From what the killed process printed, and what all of its study's did. */
function stageOf(own: string, all: string): string {
  if (/^evaluate judge: (\d+) of \1 done/m.test(all)) return 'publishing';
  const stage = [...own.matchAll(/^(generate|evaluate)\b/gm)].at(-1)?.[1];
  if (stage) return stage === 'generate' ? 'generating' : 'evaluating';
  return all === own ? 'starting' : 'resuming';
}
