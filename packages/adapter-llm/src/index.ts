export { llmAdapter } from './adapter.ts';
