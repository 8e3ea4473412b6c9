import { isFolder, problemAt } from '@exgen/files';
import { ExgenError, fileError, type Problem, problemsError } from '@exgen/protocol';
import { exactnessOf } from '../file-format.ts';
import { detectFormat, FORMATS, findFormat } from '../formats/list.ts';
import { mixed } from '../formats/mixed/index.ts';
import { normaliseRow } from '../normalise.ts';
import { type DatasetSource, type Row, readRows, rowFields } from '../rows.ts';
import { caseIds, writtenId } from '../solution-case.ts';
import { openSpill } from '../spill.ts';
import { isBatchLine, readBatchEntry, settleBatch } from './batch.ts';
import { fieldAdvice, modelSamples, possibleSampleField, SAMPLE_FIELDS } from './fields.ts';
import { readProgramFolders } from './folder.ts';
import { type Entry, entry } from './sample.ts';
import { Samples } from './samples.ts';

const ID_FIELDS = ['task_id', 'question_id', 'problem_id', 'id'];
const NEEDS = `A sample needs a "task_id", and text under one of ${SAMPLE_FIELDS.join(', ')}.`;

/** A model's samples or, from a file that has none, a dataset's own solutions. Throws when it has mistakes. */
export function readSamples(file: DatasetSource): Samples {
  const programs = isFolder(file.path) ? readProgramFolders(file.path) : [];
  if (programs.length > 0) return new Samples(programs, false);
  const [problems, lacking, unclear]: [Problem[], Problem[], Problem[]] = [[], [], []];
  const [ofModel, ofBatch, ofDataset]: [Entry[], Entry[], Entry[]] = [[], [], []];
  const [idOf, spill, chosen] = [caseIds(), openSpill(), Object.keys(file.columns ?? {})];
  let isDataset = false;

  const read = (row: Row, index: number): void => {
    const fields = rowFields(row) ?? {};
    if (isBatchLine(fields)) return void ofBatch.push(readBatchEntry(fields));
    const detected = file.format ? findFormat(file.format) : detectFormat(fields);
    const format = detected ?? mixed;
    const samples = modelSamples(fields, format, chosen);
    // Only a whole row of a dataset is known by its place.
    const own =
      detected || 'assistant_response' in fields || 'messages' in fields ? idOf(row, index, format) : undefined;
    if (samples) {
      const id = writtenId(row, ['task_id']) ?? (detected && own) ?? writtenId(row, ID_FIELDS) ?? own;
      if (id === undefined) throw new ExgenError('input', NEEDS);
      // TACO counts rows from 0.
      const byPlace = Array.isArray(fields.output) && /^\d+$/.test(`${id}`) ? `row-${Number(id) + 1}` : undefined;
      return void ofModel.push(spill(entry(String(id), samples, byPlace ?? (own as string | undefined))));
    }
    // Rows of nothing but an id and `code` are a model's.
    isDataset ||= Boolean(detected || fields.solutions || fields.canonical_solution);
    const field = possibleSampleField(fields, format);
    const message =
      field && fields[field] === null
        ? `"${field}" is null. Give an empty text for a sample that the model did not write.`
        : `exgen does not know what "${field}" has, and it could be a model's work. ${fieldAdvice(`${field}`)}`;
    if (field && unclear.length === 0) unclear.push(problemAt(row.source, { path: row.at, message }));
    // To skip a row that lacks its text would change the model's score.
    lacking.push(problemAt(row.source, { path: row.at, message: NEEDS }));
    const id = String(own ?? idOf(row, index, format));
    ofDataset.push(spill(entry(id, format.references(fields), format.idAt && `row-${index + 1}`)));
  };

  const { rows } = readRows(file, problems, { ...exactnessOf(FORMATS, file.columns), mendsText: true });
  rows.forEach((written, index) => {
    const row = normaliseRow(written, file.columns);
    try {
      read(row, index);
    } catch (error) {
      if (!(error instanceof ExgenError) || error.kind !== 'input') throw error;
      problems.push(problemAt(row.source, { path: row.at, message: error.message }));
    }
  });
  const models = [...ofModel, ...settleBatch(ofBatch)];
  const all = [...problems, ...(models.length > 0 ? lacking : unclear)];
  if (all.length > 0) throw problemsError(all.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  if (models.length > 0) return new Samples(models, false);
  if (ofDataset.some(({ count }) => count > 0)) return new Samples(ofDataset, isDataset);
  throw fileError(file.path, 'It has nothing to replay.', `${NEEDS} Or name a dataset that has solutions.`);
}
