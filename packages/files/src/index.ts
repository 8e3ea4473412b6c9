export * from './names.ts';
export * from './path-digest.ts';
export * from './source.ts';
export * from './table.ts';
export * from './text.ts';
export * from './tree.ts';
export * from './write.ts';
export * from './zip.ts';
