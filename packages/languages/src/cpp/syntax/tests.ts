import type { Node } from 'web-tree-sitter';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { withoutCommentText } from '../sources.ts';

export const TEST_MACRO =
  /^[ \t]*(?:(?:CATCH_|DOCTEST_|TEMPLATE_)?(?:TEST_CASE|SCENARIO)\w*\s*\([^"]{0,200}"(.*?)"|(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+\s*,\s*\w+))/m;

/** The grammar takes these macros for errors, so they are read from the text. */
export function tests({ text, startPosition }: Node): DeclaredTest[] {
  const code = withoutCommentText(text);
  return [...code.matchAll(new RegExp(TEST_MACRO, 'gm'))].map(({ 1: title, 2: names = '', index }) => {
    const line = startPosition.row + code.slice(0, index).split('\n').length;
    // The framework itself lists all that it has, so none can be lost unseen.
    return { name: title ?? names.replace(/\s*,\s*/, '.'), scope: [], line, endLine: line, unconditional: false };
  });
}
