import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { displayPath, parseWhole, readSource } from '@exgen/files';
import { findRun, Ledger } from '@exgen/ledger';
import { z } from 'zod';

/** A config becomes a folder of its own here, with an ordinary benchmark.yaml, so that its run outlives any edit. */
export const TRANSLATIONS = '.exgen/eval-protocol';

export const OUTPUTS_FILE = 'result-files.json';

/** Where the result files go, from the translation's folder. */
const Outputs = z.object({ results: z.string().nullable(), preview: z.string().nullable() });
export type Outputs = z.infer<typeof Outputs>;

/** Undefined for a run that has an ordinary config. */
export function findOutputs(ledger: Ledger, config = ledger.findConfig()): Outputs | undefined {
  const folder = config && dirname(config);
  if (!folder || !existsSync(join(folder, OUTPUTS_FILE))) return undefined;
  const { results, preview } = parseWhole(readSource(displayPath(resolve(folder, OUTPUTS_FILE))), Outputs);
  return { results: results && resolve(folder, results), preview: preview && resolve(folder, preview) };
}

/** Whether the run was started from a config of eval-protocol. */
export function isTranslated(run: string, config?: string): boolean {
  using ledger = new Ledger(findRun(run));
  return findOutputs(ledger, config) !== undefined;
}
