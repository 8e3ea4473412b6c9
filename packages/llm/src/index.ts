export { type Failure, type Message, Reply } from './answer.ts';
export { Batch } from './batch.ts';
export { readBatchLine } from './batch-output.ts';
export { extractCode } from './extract.ts';
export { reasoningLength } from './extract-blocks.ts';
export { findJson } from './find-json.ts';
export { type Completion, type CompletionOptions, type Model, openModel } from './model.ts';
export { type Draft, readFiles } from './reply-files.ts';
export { keyVariables, ModelSettings, PACE_SETTINGS } from './settings.ts';
