import { type Declaration, isInLanguage, languageName, readSymbols } from '@exgen/languages';
import type { Block } from '../../statement/blocks.ts';
import { type Claim, inStatement, STATEMENT } from '../claim.ts';
import type { Use } from '../program.ts';
import { readSignature } from './signature.ts';

const PROMPT = /^\s*>>> (.*)/;

type Excerpt = Pick<Block, 'text' | 'line'>;

/** What a code block declares, and the code in it whose calls are examples. `sample` is a path in its language. */
export async function readCode(block: Block, sample: string): Promise<{ claims: Claim[]; examples: Excerpt[] }> {
  const lines = block.text.split('\n');
  if (lines.some((text) => PROMPT.test(text)))
    return { claims: [], examples: [{ ...block, text: lines.map((text) => PROMPT.exec(text)?.[1] ?? '').join('\n') }] };
  if (!isReadable(block.tag, sample)) return { claims: [], examples: [] };
  const symbols = await readSymbols(sample, block.text);
  if (symbols && !symbols.hasErrors && symbols.declarations.length > 0) {
    // The variables of an example are not part of what is asked for.
    const claims = symbols.declarations
      .filter(({ kind, owner, isImplied }) => !isImplied && (owner || kind !== 'attribute'))
      .map((each) => ({ ...inStatement('mentioned', block.line), ...asExcerpt(each, block.line - 1) }));
    return { claims, examples: [block] };
  }
  // It is not a program, but it may be a list of signatures.
  const claims = lines.flatMap((text, index): Claim | [] => {
    const signature = readSignature(text.replace(/\s(\/\/|#)\s.*/, ''));
    const isDeclaration = signature?.kind === 'function' && !signature.mayBeCall;
    return isDeclaration ? { ...signature, ...inStatement('mentioned', block.line + index) } : [];
  });
  return { claims, examples: claims.length > 0 ? [] : [block] };
}

function isReadable(tag: string, sample: string): boolean {
  return /^(te?xt)?$/.test(tag) || isInLanguage(languageName(tag), sample);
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

export async function callsIn({ text, line }: Excerpt, sample: string): Promise<Use[]> {
  const symbols = await readSymbols(sample, `${text};`);
  const own = new Set(symbols?.declarations.map(({ name }) => name));
  // What the parser has had to repair may have lost or gained arguments.
  const isExact = !symbols?.hasErrors && !text.includes('...');
  return (symbols?.uses ?? [])
    .filter(({ call, name }) => call && !own.has(name))
    .map((use) => ({ ...use, call: isExact ? use.call : undefined, file: STATEMENT, line: line + use.line - 1 }));
}
