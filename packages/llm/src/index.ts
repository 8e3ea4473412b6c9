export { type Failure, type Message, Reply } from './answer.ts';
export { extractCode } from './extract.ts';
export { type Completion, type CompletionOptions, type Model, openModel } from './model.ts';
export { type Draft, readFiles } from './reply-files.ts';
export { keyVariables, ModelSettings, PACE_SETTINGS } from './settings.ts';
