export { printReproduction } from './print.ts';
export { type ComparedVerdict, type ReproduceOptions, type Reproduction, reproduceRelease } from './reproduce.ts';
