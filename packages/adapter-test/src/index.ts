export { type AdapterTestOptions, type TestedAdapter, type TestedAdapters, testAdapters } from './test-adapters.ts';
