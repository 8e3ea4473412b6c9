import type { ExampleSyntax } from '../../examples.ts';

export const examples: ExampleSyntax = {};
