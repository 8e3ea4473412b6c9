import { statSync } from 'node:fs';
import { readSamples, type Samples } from '@exgen/datasets';
import { displayPath, encodeText, writeTree } from '@exgen/files';
import { DEFAULT_LANGUAGE, fileNameFor, languageName } from '@exgen/languages';
import { type AdapterRequest, type AdapterResponse, count, type DatasetConfig, ExgenError } from '@exgen/protocol';

const encodingAdvice = (label: string): string => `add "encoding: ${label}" beside "from"`;

/** Each file is read once for all of a run's tries. */
const read = new Map<string, { version: string; saved: Samples }>();

export function savedIn(file: DatasetConfig): Samples {
  const { mtimeMs, size } = statSync(file.path);
  const [key, version] = [JSON.stringify(file), `${mtimeMs} ${size}`];
  const known = read.get(key);
  if (known?.version === version) return known.saved;
  const saved = readSamples({ ...file, path: displayPath(file.path), encodingAdvice });
  read.set(key, { version, saved });
  return saved;
}

/** The file's first mistake, so that it shows before a run starts. */
export function reviewSamples(file: DatasetConfig): { key: string; message: string; suggestion: string }[] {
  try {
    savedIn(file);
    return [];
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return [{ key: 'from', message: error.message.split('\n')[0] ?? '', suggestion: '' }];
  }
}

/** The nth sample of a case is its nth repetition. None is given twice, which would falsify pass@k. */
export async function replaySample(
  file: DatasetConfig,
  name: string,
  request: AdapterRequest,
): Promise<AdapterResponse> {
  const { repetition, output_dir } = request;
  const { id, language = DEFAULT_LANGUAGE.id } = request.case;
  const all = savedIn(file).of(id);
  const saved = all[repetition - 1];
  if (!saved)
    return {
      status: 'failed',
      message: `${name} has ${count(all.length, 'sample')} for the case ${id}, and none for repetition ${repetition}.`,
    };
  if ('failure' in saved)
    return {
      status: 'infrastructure_error',
      outage: false,
      message: `No model answered this request. ${saved.failure}`,
    };
  if ('refusal' in saved) return { status: 'abstained', message: saved.refusal };
  const files =
    'reply' in saved
      ? { 'response.md': saved.reply, ...(saved.isCut && !saved.isCompletion && { finish_reason: 'length' }) }
      : { [`solution/${await fileNameFor(saved.language ?? languageName(language), saved.program)}`]: saved.program };
  writeTree(new Map(Object.entries(files).map(([path, text]) => [path, encodeText(text)])), output_dir);
  const isCut = 'reply' in saved && saved.isCut;
  return { status: 'completed', message: `Sample ${repetition} of ${all.length}.`, ...(isCut && { truncated: true }) };
}
