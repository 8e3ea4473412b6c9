export { printReproduction } from './print.ts';
export { type ReproduceOptions, type Reproduction, reproduceRelease } from './reproduce.ts';
