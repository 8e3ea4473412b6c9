import { join } from 'node:path';
import { encodeText, readText, subtree, type Tree, textOf } from '@exgen/files';
import { fileNameFor, findLanguage, isSourceOf, readOutline } from '@exgen/languages';
import { extractCode, readFiles } from '@exgen/llm';
import { textFiles } from '../sources.ts';

/** All that a student has. Nothing else may reach the solver. */
interface Handout {
  language: string;
  statement: string;
  starter: Tree;
}

export function promptFor({ language, statement, starter }: Handout): string {
  const files = textFiles(starter).map(
    ([path, text]) => `=== starter/${path} ===\n\`\`\`\`\n${text.trimEnd()}\n\`\`\`\``,
  );
  const values: Record<string, string> = {
    language,
    statement: statement.trim(),
    starter:
      files.length > 0
        ? `You start from these files.\n\n${files.join('\n\n')}`
        : 'There is no starter: write a whole program.',
    file: sourcePaths(starter, language)[0] ?? findLanguage(language)?.mainFile ?? 'main',
  };
  return readText(join(import.meta.dirname, 'prompt.md')).replace(/\{\{(\w+)\}\}/g, (_, name) => values[name] ?? '');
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
