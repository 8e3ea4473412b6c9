import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileLines, isFile, parseJson, readSavedTree, readTree, writeTree } from '@exgen/files';
import {
  type AdapterRequest,
  type AdapterResponse,
  AttemptRow,
  digestHex,
  ExgenError,
  MISSING_OUTCOMES,
  PublicCase,
  suggest,
} from '@exgen/protocol';
import type { z } from 'zod';

interface Contents {
  /** By case. */
  rows: Map<string, AttemptRow[]>;
  briefs: Map<string, string>;
}

const [ROWS, CASES] = ['attempts.jsonl', 'cases.jsonl'];

/** Each release is read once for all of a run's tries. */
const read = new Map<string, Contents>();

export function isReleaseFolder(path: string): boolean {
  return ['release.json', ROWS, CASES].every((file) => isFile(join(path, file)));
}

/** So that a mistake shows before a run starts. */
export function reviewRelease(
  path: string,
  system: string | undefined,
): { key: string; message: string; suggestion: string }[] {
  const rows = [...open(path).rows.values()].flat();
  const ids = [...new Set(rows.map((row) => row.system))];
  if (system === undefined || !ids.includes(system)) {
    const message =
      system === undefined ? 'A release needs the parameter system.' : `The release has no system "${system}".`;
    return [{ key: system === undefined ? 'from' : 'system', message, suggestion: suggest(system ?? '', ids) }];
  }
  const delivered = rows.filter((row) => row.system === system && row.candidate_digest);
  return delivered.length > 0 && !delivered.some((row) => candidateFolder(path, row))
    ? [
        {
          key: 'from',
          message: 'The release withholds its candidates.',
          suggestion: 'Ask its authors to judge their run again.',
        },
      ]
    : [];
}

export function countInRelease(path: string, system: string | undefined, caseId: string): number {
  return (open(path).rows.get(caseId) ?? []).filter((row) => row.system === system).length;
}

/** The attempt ends as it did then, up to its verdict. What had no result, or is withheld, is missing and no failure. */
export function replayAttempt(path: string, system: string | undefined, request: AdapterRequest): AdapterResponse {
  const { case: asked, repetition, output_dir } = request;
  const row = open(path)
    .rows.get(asked.id)
    ?.find((each) => each.system === system && each.repetition === repetition);
  const missing = (message: string): AdapterResponse => ({
    status: 'infrastructure_error',
    outage: false,
    continued: true,
    message,
  });
  if (!row) return missing(`The release has no repetition ${repetition} of the case ${asked.id}.`);
  if ((open(path).briefs.get(asked.id) ?? asked.brief) !== asked.brief)
    return missing(`In the release, the case ${asked.id} has another brief.`);
  const { outcome, reason, candidate_digest, model, usage, cached, truncated } = row;
  // `continued`, since the time that copying takes is not the system's.
  const facts = { model, usage, cached, truncated, continued: true };
  const message = `In the release, its outcome is ${outcome}${reason ? ` (${reason})` : ''}.`;
  if (outcome === 'abstained') return { status: 'abstained', message, ...facts };
  if (outcome === 'failed' || outcome === 'over_limit') return { status: 'failed', message, ...facts };
  const folder = candidateFolder(path, row);
  if (outcome === 'incomplete' && !folder) return { status: 'failed', message, ...facts };
  if (!candidate_digest && MISSING_OUTCOMES.includes(outcome)) return missing(message);
  if (!folder) return missing('The release withholds this candidate.');
  writeTree(readSavedTree(folder, candidate_digest ?? '') ?? readTree(folder), output_dir);
  return { status: 'completed', ...facts };
}

function candidateFolder(path: string, { candidate_digest }: AttemptRow): string | undefined {
  const folder = candidate_digest && join(path, 'candidates', digestHex(candidate_digest));
  return folder && existsSync(folder) ? folder : undefined;
}

function open(path: string): Contents {
  const readRows = <Row>(file: string, schema: z.ZodType<Row>): Row[] =>
    [...fileLines(join(path, file)).filter(Boolean)].map((line) => {
      const row = schema.safeParse(parseJson(line)).data;
      if (row) return row;
      throw new ExgenError('input', `${join(path, file)} is damaged. "exgen release verify" says how.`);
    });
  return read.getOrInsertComputed(path, () => ({
    rows: Map.groupBy(readRows(ROWS, AttemptRow), (row) => row.case),
    briefs: new Map(readRows(CASES, PublicCase).map(({ id, brief }) => [id, brief])),
  }));
}
