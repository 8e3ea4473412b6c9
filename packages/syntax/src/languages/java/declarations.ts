import type { DeclarationSyntax } from '../../declarations.ts';

export const declarations: DeclarationSyntax = {};
