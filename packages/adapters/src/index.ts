export { llmAdapter } from './llm/adapter.ts';
export { replayAdapter } from './replay/replay.ts';
