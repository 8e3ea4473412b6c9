import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadDataset, mixedFormat, type Row, readHiddenTests, readRows } from '@exgen/datasets';
import { displayPath, isMapping, parseJson, problemAt, spelledOnDisk, valueAt } from '@exgen/files';
import { type Case, type DatasetConfig, ExgenError, type Problem, problemsError } from '@exgen/protocol';
import { z } from 'zod';
import type { HydraConfig } from './hydra/config.ts';
import type { Message } from './reward/result.ts';
import { groundTruth, type RowCase } from './row.ts';

type Fields = Record<string, unknown>;
type Columns = Readonly<Record<string, string>>;

export interface Rows {
  file: string;
  cases: RowCase[];
  /** The stored replies, as the adapter `replay` reads them. */
  samples: { task_id: string; assistant_response: string; finish_reason?: unknown }[];
  /** Of any one case. */
  maxTests: number;
}

/** `folders` are where a relative path may start. Throws with the line of every row that cannot be used. */
export function readDataset(
  config: HydraConfig,
  folders: readonly string[],
  { generates, hasReward }: { generates: boolean; hasReward: boolean },
): Rows {
  const { path, limit, columns } = locate(config, folders);
  const systemPrompt = config.get('system_prompt', z.string());
  const problems: Problem[] = [];
  const dataset = loadDataset({ path, limit, columns }, problems, {
    task: 'solution',
    needsTests: !hasReward,
    needsEveryRow: true,
  });
  // A mistake without a line is one of the whole file, which then has no rows.
  if (problems.some(({ line }) => line === undefined)) throw problemsError(problems);
  // Read once more as they were written, for their lines and for the types that a case does not keep.
  const rows = readRows({ path, columns, limit }, []).rows.toArray();
  if (!dataset) {
    const suggestion = 'Add it, or name the field that has it under dataset.column_mapping.';
    const missing = rows.flatMap((row) =>
      missingFields(writtenFields(row, columns), columns, !hasReward).map((message) =>
        problemAt(row.source, { path: row.at, message, suggestion }),
      ),
    );
    const lines = new Set(missing.map(({ line }) => line));
    const all = [...missing, ...problems.filter(({ line }) => !lines.has(line))];
    throw problemsError(all.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  }
  const read: Rows = { file: resolve(path), cases: [], samples: [], maxTests: 0 };
  for (const [index, each] of dataset.cases.entries()) {
    const { source, at } = rows[index] as Row;
    const refuse = (message: string): void => void problems.push(problemAt(source, { path: at, message }));
    const written = writtenFields({ source, at }, columns);
    const { history, reply } = splitMessages(each);
    if (reply !== undefined)
      read.samples.push({ task_id: each.id, assistant_response: reply, finish_reason: each.finish_reason });
    else if (!generates) refuse('generation.enabled is false, but this row has no "assistant_response" to score.');
    const turns = history?.filter(({ role }) => role === 'user' || role === 'assistant') ?? [];
    if (generates && turns.length > 1)
      refuse('This row has several turns, and exgen sends a model only one. Give it a "user_query".');
    if (hasReward) read.maxTests = Math.max(read.maxTests, countTests(each, refuse));
    const id = written.id ?? written.task_id ?? written.problem_id;
    const row = {
      id: id === undefined || id === null ? `idx_${index}` : Number.isSafeInteger(id) ? Number(id) : each.id,
      has_text_truth: typeof groundTruth(written) === 'string',
      history: generates ? undefined : history,
    };
    read.cases.push({ ...each, brief: briefWithStarter(each), system_prompt: each.system_prompt || systemPrompt, row });
  }
  if (problems.length > 0) throw problemsError(problems);
  return read;
}

function locate(
  config: HydraConfig,
  folders: readonly string[],
): DatasetConfig & Required<Pick<DatasetConfig, 'columns'>> {
  const type = config.get('dataset.source_type', z.string()) ?? 'jsonl';
  if (type !== 'jsonl' || config.get('dataset.base_dataset', z.unknown()))
    throw new ExgenError(
      'input',
      'exgen reads a dataset only from a file, and neither fetches nor derives one. Save its rows, and give dataset.source_type=jsonl dataset.path_or_name=FILE.',
    );
  if (config.get('dataset.preprocessing_steps', z.array(z.unknown()))?.length)
    throw new ExgenError(
      'input',
      "exgen runs no dataset.preprocessing_steps. Save the rows as they are after them, or give '~dataset.preprocessing_steps'.",
    );
  const files = config.get('dataset.data_files', z.unknown());
  const split = isMapping(files) ? files[config.get('dataset.split', z.string()) ?? 'train'] : files;
  const [named, other] = files ? [split].flat() : [config.require('dataset.path_or_name', z.string().min(1))];
  if (typeof named !== 'string' || other)
    throw new ExgenError('input', 'dataset.data_files must name one file for the split.');
  const path = folders.map((folder) => spelledOnDisk(resolve(folder, named))).find((each) => existsSync(each));
  if (!path) throw new ExgenError('input', `There is no dataset ${named}. Its path starts in the working folder.`);
  const limits = ['dataset.max_samples', 'evaluation_params.limit_samples']
    .map((key) => config.get(key, z.int()) ?? 0)
    .filter((limit) => limit > 0);
  const mapping = config.get('dataset.column_mapping', z.record(z.string(), z.string().nullable())) ?? {};
  const columns = Object.entries(mapping).flatMap(([field, column]) =>
    column ? [[field === 'assistant_response_column' ? 'assistant_response' : field, column]] : [],
  );
  return {
    path: displayPath(path),
    limit: limits.length > 0 ? Math.min(...limits) : undefined,
    columns: Object.fromEntries(columns),
  };
}

/** What a row lacks, under the names that eval-protocol has for it. */
function missingFields(fields: Fields, columns: Columns, needsTests: boolean): string[] {
  const hasQuery = mixedFormat.toCase(fields).brief !== undefined;
  const hasTests = groundTruth(fields) || fields.test || fields.test_list;
  return [...(hasQuery ? [] : ['user_query']), ...(hasTests || !needsTests ? [] : ['ground_truth_for_eval'])].map(
    (name) => `This row has no "${columns[name] ?? name}".`,
  );
}

/** The row as it was written, with each mapped column under its field too. */
function writtenFields({ source, at }: Row, columns: Columns): Fields {
  const value = valueAt(source.value, at);
  const fields = isMapping(value) ? value : {};
  const mapped = Object.entries(columns).map(([field, column]) => [field, fields[column] ?? fields[field]]);
  return { ...fields, ...Object.fromEntries(mapped) };
}

/** A row of APPS or MBPP names the function to write only in its starter. */
function briefWithStarter({ user_query, brief, starter }: Case): string {
  return user_query || !starter || brief.includes(starter.trim()) ? brief : `${brief.trimEnd()}\n\n${starter}`;
}

function splitMessages({ user_query, assistant_response, messages }: Case): { history?: Message[]; reply?: string } {
  const all = Array.isArray(messages) ? (messages.filter(isMapping) as unknown as Message[]) : [];
  const last = all.at(-1)?.role === 'assistant' ? all.pop() : undefined;
  const reply = assistant_response ?? last?.content;
  return {
    history: !user_query && all.length > 0 ? all : undefined,
    reply: typeof reply === 'string' ? reply : undefined,
  };
}

/** A reward may take any ground truth. One that is meant as tests must be valid before a reply is paid for. */
function countTests(rowCase: Case, refuse: (message: string) => void): number {
  const truth = groundTruth(rowCase);
  if (truth === null || truth === '')
    refuse('This row has no "ground_truth_for_eval", so there is nothing to score a reply by.');
  if (valueAt(typeof truth === 'string' ? parseJson(truth) : truth, ['inputs']) === undefined) return 0;
  try {
    return readHiddenTests({ ground_truth_for_eval: truth }).tests.length;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    refuse(error.message);
    return 0;
  }
}
