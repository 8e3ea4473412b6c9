import { type Declaration, detectLanguage, languageName, readSymbols } from '@exgen/languages';
import type { Code } from 'mdast';
import { lineOf } from '../../markdown.ts';
import { type Claim, STATEMENT } from '../claim.ts';
import type { Use } from '../program.ts';
import type { Span } from './sentence.ts';
import { readSignature } from './signature.ts';

const ANNOUNCES =
  /\b(signatures?|prototypes?)\b|\b(implement|complete|write|define)( (the|this|these|following|two|three|a))+ (functions?|methods?|class(es)?)\b/i;
const ILLUSTRATES = /\b(examples?|for instance|can|may|could)\b/i;
const PROMPT = /^\s*>>> (.*)/;

/** What a code block declares, and the code in it whose calls are examples. `sample` is a path in its language. */
export async function readCode(
  code: Code,
  statement: string[],
  sample: string,
): Promise<{ claims: Claim[]; examples: Span[] }> {
  if (!isInLanguage(code, sample)) return { claims: [], examples: [] };
  const start = lineOf(code);
  const block = { text: code.value, line: start + Number(/```|~~~/.test(statement[start - 1] ?? '')) };
  const lines = code.value.split('\n');
  if (lines.some((text) => PROMPT.test(text)))
    return { claims: [], examples: [{ ...block, text: lines.map((text) => PROMPT.exec(text)?.[1] ?? '').join('\n') }] };
  const lead = statement.slice(Math.max(0, start - 3), start - 1).join(' ');
  const isAnnounced = ANNOUNCES.test(lead) && !ILLUSTRATES.test(lead);
  const common = { side: 'statement', force: isAnnounced ? 'demanded' : 'described', file: STATEMENT } as const;
  const symbols = await readSymbols(sample, block.text);
  if (symbols && !symbols.hasErrors && symbols.declarations.length > 0) {
    // The variables of an example are no part of what is asked for.
    const declared = symbols.declarations.filter(
      ({ kind, owner, isImplied }) => !isImplied && (owner || kind !== 'attribute'),
    );
    return { claims: declared.map((each) => ({ ...asExcerpt(each, block.line - 1), ...common })), examples: [block] };
  }
  // It is no program, but it may be a list of signatures.
  const claims = lines.flatMap((text, index): Claim | [] => {
    const signature = readSignature(text.replace(/\s(\/\/|#)\s.*/, ''));
    const line = block.line + index;
    return signature?.kind === 'function' && (!signature.mayBeCall || isAnnounced)
      ? { ...signature, ...common, line, endLine: line }
      : [];
  });
  return { claims, examples: claims.length > 0 ? [] : [block] };
}

function isInLanguage({ lang }: Code, sample: string): boolean {
  const family = (name = ''): string => name.replace('typescript', 'javascript').replace('pycon', 'python');
  return !lang || /^te?xt$/.test(lang) || family(languageName(lang)) === family(detectLanguage([sample]) ?? 'c');
}

/** An excerpt often leaves `export`, `public` and `static` out. */
function asExcerpt(declaration: Declaration, offset: number): Declaration {
  const { visibility, owner, isStatic, line, endLine } = declaration;
  const isUnsaid = visibility === 'package' || (!owner && visibility === 'private');
  return {
    ...declaration,
    visibility: isUnsaid ? undefined : visibility,
    isStatic: isStatic || undefined,
    line: line + offset,
    endLine: endLine + offset,
  };
}

export async function callsIn({ text, line }: Span, sample: string): Promise<Use[]> {
  const symbols = await readSymbols(sample, `${text};`);
  const own = new Set(symbols?.declarations.map(({ name }) => name));
  // What the parser has had to repair may have lost or gained arguments.
  const isExact = !symbols?.hasErrors && !text.includes('...');
  return (symbols?.uses ?? [])
    .filter(({ call, name }) => call && !own.has(name))
    .map((use) => ({ ...use, call: isExact ? use.call : undefined, file: STATEMENT, line: line + use.line - 1 }));
}
