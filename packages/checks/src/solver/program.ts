import { encodeText, subtree, type Tree, textOf } from '@exgen/files';
import { fileNameFor, findLanguage, isSourceOf, readOutline } from '@exgen/languages';
import { extractCode, readFiles } from '@exgen/llm';
import { textFiles, withText } from '../sources.ts';

/** All that a student has. Nothing else may reach a solver that proposes. */
export interface Handout {
  language: string;
  statement: string;
  starter: Tree;
}

/** The file that a solution is most likely to have. */
export function mainPath({ starter, language }: Handout): string {
  return sourcePaths(starter, language)[0] ?? findLanguage(language)?.mainFile ?? 'main';
}

/** The starter with the reply's files laid over it. Undefined when the reply has no code. */
export async function programInReply(reply: string, { language, starter }: Handout): Promise<Tree | undefined> {
  const { files } = readFiles(reply);
  const written = [...subtree(files, 'starter'), ...subtree(files, 'solution')];
  if (written.length > 0) return new Map([...starter, ...written]);
  const found = await extractCode(reply, { language });
  if (!found?.isFenced) return undefined;
  return new Map(starter).set(await pathFor(found.code, starter, language), encodeText(found.code));
}

/** The program with `replace` changed once, in a file that the solver wrote. Undefined if none has that text. */
export function editProgram(program: Tree, edit: { replace: string; with: string }, starter: Tree): Tree | undefined {
  const own = textFiles(program).filter(([path]) => !Bun.deepEquals(program.get(path), starter.get(path)));
  const [path, text] = own.find(([, each]) => each.includes(edit.replace)) ?? [];
  if (!path || !text || edit.replace === edit.with) return undefined;
  return withText(
    program,
    path,
    text.replace(edit.replace, () => edit.with),
  );
}

/** Code without a path replaces the source with which it shares the most functions. */
async function pathFor(code: string, starter: Tree, language: string): Promise<string> {
  const namesIn = async (path: string, text: string): Promise<Set<string>> =>
    new Set((await readOutline(path, text))?.functions.map(({ qualifiedName }) => qualifiedName));
  const ranked: [string, number][] = [];
  for (const path of sourcePaths(starter, language))
    ranked.push([path, (await namesIn(path, code)).intersection(await namesIn(path, textOf(starter, path))).size]);
  return ranked.sort((a, b) => b[1] - a[1])[0]?.[0] ?? fileNameFor(language, code);
}

function sourcePaths(starter: Tree, language: string): string[] {
  return [...starter.keys()].filter((path) => isSourceOf(language, path));
}
