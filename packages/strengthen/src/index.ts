export { type StrengthenOptions, strengthenPaths } from './paths.ts';
export { printAdvice, printStrengthened } from './print.ts';
