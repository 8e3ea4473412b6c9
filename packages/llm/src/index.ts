export { type Extracted, extractCode } from './extract.ts';
