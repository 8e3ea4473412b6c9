import { type DeclaredTest, replace } from './nodes.ts';
import { applyEdits, withSyntax } from './parse.ts';

export async function declaredTests(path: string, text: string): Promise<DeclaredTest[]> {
  return (await withSyntax(path, text, (language, root) => language.tests(root))) ?? [];
}

/** The source without marks such as `test.only`. Every line keeps its number. */
export async function unfocusTests(path: string, text: string): Promise<string> {
  return applyEdits(text, (await withSyntax(path, text, (language, root) => language.unfocus?.(root))) ?? []);
}

export function entryPoint(path: string, text: string): Promise<string | undefined> {
  return withSyntax(path, text, (language, root) => language.entryPoint?.(root));
}

/** False only where the source shows that the seed of hashing cannot change what it does. */
export async function mayShowHashes(path: string, text: string, own: ReadonlySet<string>): Promise<boolean> {
  return (await withSyntax(path, text, (language, root) => language.mayShowHashes?.(root, own))) ?? true;
}

/** How many levels its syntax tree has. Each bracket is one or two, and so is each operator of a long sum. */
export async function syntaxDepth(path: string, text: string): Promise<number> {
  const depth = await withSyntax(path, text, (_, root) => {
    let levels = 0;
    for (let level = [root]; level.length > 0; level = level.flatMap(({ children }) => children)) levels++;
    return levels;
  });
  return depth ?? 0;
}

/** The source with nothing inside its functions, or all of it if it does not parse. */
export async function withoutBodies(path: string, text: string): Promise<string> {
  const bodies = await withSyntax(path, text, (language, root) =>
    root.hasError ? [] : language.functions(root).map(({ body }) => replace(body, '{}')),
  );
  const outermost = bodies?.filter((body) => !bodies.some(({ start, end }) => start < body.start && end > body.start));
  return applyEdits(text, outermost ?? []);
}
