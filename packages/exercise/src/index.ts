export * from './bundle.ts';
export * from './importers/exercism.ts';
