import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, withScratchFolder } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { differences, faultsOfRun, leftovers, type Result, resultOf } from './inspect.ts';
import { type Blow, type Life, MANNERS, runStudy } from './victim.ts';

export interface Kill {
  study: number;
  manner: Blow['manner'];
  during: string;
}

export interface CrashReport {
  /** Of the undisturbed study, by attempt. */
  outcomes: Record<string, string>;
  kills: Kill[];
  faults: string[];
}

/** Kills `exgen study` at seeded moments, and starts it again until it ends. Then the next study, until `kills` are made. */
export async function crashTest(
  kills: number,
  seed: number,
  onKill: (kill: Kill) => void = () => {},
): Promise<CrashReport> {
  const [expected, undisturbed] = await inNewStudy(async (folder): Promise<[Result, Life]> => {
    const life = await runStudy(folder);
    if (life.code !== 0) throw new ExgenError('environment', `The undisturbed study failed:\n${life.stderr}`);
    return [resultOf(folder), life];
  });
  const draw = blows(seed, undisturbed);
  const outcomes = Object.fromEntries(expected.attempts.entries().map(([id, row]) => [id, JSON.parse(row)[0]]));
  const report: CrashReport = { outcomes, kills: [], faults: [] };

  for (let study = 1; report.kills.length < kills && report.faults.length === 0; study++) {
    await inNewStudy(async (folder) => {
      for (let progress = ''; report.faults.length === 0; ) {
        const blow = report.kills.length < kills ? draw() : undefined;
        const life = await runStudy(folder, blow);
        progress += life.stderr;
        const faults = [...faultsOfLife(life, folder, blow), ...faultsOfRun(folder, expected)];
        if (life.code === 0) faults.push(...differences(resultOf(folder), expected));
        report.faults.push(...faults.map((fault) => `Study ${study}, after ${report.kills.length} kills: ${fault}`));
        if (!blow || life.code === 0) return;
        const kill = { study, manner: blow.manner, during: stageOf(life.stderr, progress) };
        report.kills.push(kill);
        onKill(kill);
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
function blows(seed: number, { stderr, longestSilenceMs }: Life): () => Blow {
  const generator = mersenne(seed);
  const random = (): number => uniformFloat64(generator);
  return () => ({
    manner: MANNERS[Math.floor(random() ** 2 * MANNERS.length)] as Blow['manner'],
    lines: Math.ceil((random() * stderr.split('\n').length) / 4),
    delayMs: random() * 100,
    silenceMs: random() ** 1.5 * 3 * longestSilenceMs,
  });
}

function faultsOfLife({ code, stderr, wasHit, survivors }: Life, folder: string, blow?: Blow): string[] {
  const left = leftovers(folder);
  left.forEach(removeFolder);
  // Nothing is left to tidy up after that.
  const mayLeave = wasHit && blow?.manner === 'SIGKILL to every process';
  const codes = wasHit ? [0, 130, 137, 143] : [0];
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
