export type { Failure, Message, Reply } from './answer.ts';
export { type Extracted, extractCode } from './extract.ts';
export { withoutReasoning } from './extract-blocks.ts';
export { type Completion, type CompletionOptions, type Model, openModel } from './model.ts';
export { keyVariables, ModelSettings, PACE_SETTINGS } from './settings.ts';
