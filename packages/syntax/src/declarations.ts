export type DeclarationSyntax = Record<string, never>;
