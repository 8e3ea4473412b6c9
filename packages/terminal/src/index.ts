export * from './checks.ts';
export * from './terminal.ts';
export * from './waiting.ts';
