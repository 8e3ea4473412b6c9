import { join } from 'node:path';
import type { Tree } from '@exgen/files';
import { findJson } from '@exgen/llm';
import type { SolverReply } from '@exgen/protocol';
import { z } from 'zod';
import { textFiles } from '../sources.ts';
import { editProgram, type Handout, mainPath, programInReply } from './program.ts';
import { fenced, fillPrompt, showFiles } from './prompt.ts';
import { findQuote, type Quoted } from './quotes.ts';

/** Above what the prompt asks for. Each takes runs of its own. */
const [MOST_PROMISES, MOST_CHOICES] = [30, 10];

export type Expected = { returns: unknown } | { throws: string; message?: string } | { prints: string };

/** What a solver says that the statement promises. */
export interface ProposedPromise {
  quote: string;
  place: Quoted;
  isStated: boolean;
  /** Statements of code, or the one text on stdin. */
  input: string[];
  expected: Expected;
  /** A program that is meant to break it. */
  wrong: Tree | undefined;
}

/** One reply, as far as it can be read. Nothing of it has been run. */
export interface Proposal {
  solution: Tree;
  promises: ProposedPromise[];
  /** Solutions that decide otherwise what the statement leaves open. */
  alternatives: { choice: string; files: Tree }[];
}

const Edit = z.object({ replace: z.string().min(1), with: z.string() });
const Choice = Edit.extend({ choice: z.string().catch('') });
const WrittenPromise = z.object({
  quote: z.string(),
  stated: z.boolean().catch(false),
  input: z.union([z.string().transform((text) => [text]), z.array(z.string()).min(1)]),
  returns: z.unknown().optional(),
  throws: z.string().min(1).optional().catch(undefined),
  message: z.string().min(1).optional().catch(undefined),
  prints: z.string().optional().catch(undefined),
  wrong: Edit.optional().catch(undefined),
});

export function proposalPrompt(handout: Handout, isIo: boolean): string {
  return fillPrompt(join(import.meta.dirname, 'prompt.md'), {
    language: handout.language,
    statement: fenced(handout.statement),
    starter: showFiles('starter', handout.starter) || 'There is no starter: write a whole program.',
    file: mainPath(handout),
    [isIo ? 'stdin' : 'calls']: 'yes',
  });
}

/** A text says why the reply is of no use. An item that cannot be read costs only that item. */
export async function readProposal({ text, ending }: SolverReply, handout: Handout): Promise<Proposal | string> {
  if (ending !== 'whole')
    return ending === 'too-long' ? 'is missing: the exercise is too long for the model' : `was ${ending}`;
  const solution = await programInReply(text, handout);
  if (!solution) return 'contains no code';
  const written = findJson(text, 'promises');
  const edited = (edit: z.infer<typeof Edit> | undefined): Tree | undefined =>
    edit && editProgram(solution, edit, handout.starter);
  const promises = validItems(written?.promises, WrittenPromise).flatMap((each): ProposedPromise[] => {
    const [place, expected] = [findQuote(each.quote, handoutTexts(handout)), expectedOf(each)];
    const { quote, stated: isStated, input } = each;
    return place && expected ? [{ quote, place, isStated, input, expected, wrong: edited(each.wrong) }] : [];
  });
  const alternatives = validItems(written?.open, Choice).flatMap(({ choice, ...edit }) => {
    const files = edited(edit);
    return files ? { choice, files } : [];
  });
  return { solution, promises: promises.slice(0, MOST_PROMISES), alternatives: alternatives.slice(0, MOST_CHOICES) };
}

/** What a quotation of the exercise may come from. */
export function handoutTexts({ statement, starter }: Handout): [file: string, text: string][] {
  return [
    ['statement.md', statement],
    ...textFiles(starter).map(([path, text]): [string, string] => [`starter/${path}`, text]),
  ];
}

export function validItems<T>(list: unknown, schema: z.ZodType<T>): T[] {
  return Array.isArray(list) ? list.flatMap((item) => schema.safeParse(item).data ?? []) : [];
}

function expectedOf({ returns, throws, message, prints }: z.infer<typeof WrittenPromise>): Expected | undefined {
  if (throws) return { throws, message };
  if (prints !== undefined && (returns ?? null) === null) return { prints };
  return returns === undefined ? undefined : { returns };
}
