export * from './checks.ts';
export * from './terminal.ts';
