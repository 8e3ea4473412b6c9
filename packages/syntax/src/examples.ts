export type ExampleSyntax = Record<string, never>;
