export { replayAdapter } from './replay.ts';
