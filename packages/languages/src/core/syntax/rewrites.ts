import type { Node } from 'web-tree-sitter';
import { applyEdits, isWithin, nodeSpan, replace } from './edits.ts';
import { isComment, namesIn, walk, withoutComments } from './nodes.ts';
import { withSyntax } from './queries.ts';
import type { Edit, LanguageSyntax } from './syntax.ts';

export const REWRITES = ['layout', 'comments', 'locals', 'privates'] as const;
export type RewriteKind = (typeof REWRITES)[number];

export type MayRename = (name: string, kind: RewriteKind) => boolean;

interface Rewritten {
  text: string;
  /** The old names. */
  renamed: string[];
}

const DIRECTIVE = /^#!|^\/\/(go:| \+build)|coding[:=]|@(ts-|jsx)|fall.?thr/i;
const SPACED = /^([-+*/%<>=!&|]=?=?|&&|\|\||\/\/)$/;
const OPERATION = /binary|boolean|comparison|assignment|declarator/;

/** The same program, written otherwise. Only names that `mayRename` allows are changed. */
export async function rewrite(path: string, text: string, kind: RewriteKind, mayRename: MayRename): Promise<Rewritten> {
  const rewritten = await withSyntax(path, text, (language, root): Rewritten | undefined => {
    if (root.hasError) return undefined;
    if (kind === 'layout') return { text: `${applyEdits(text, layout(language, root, text))}\n`, renamed: [] };
    if (kind === 'comments') return { text: recomment(language, root, text), renamed: [] };
    const { names } = language;
    if (names.reflects(root)) return undefined;
    const groups = (kind === 'locals' ? localUses(language, root) : names.privates(root)).filter(
      ([first]) => first && mayRename(first.text, kind),
    );
    const edits = groups.flatMap((uses, index) => {
      const to = freshName(uses[0]?.text ?? '', `${kind === 'locals' ? 'v' : 'p'}${index}`, text);
      return uses.map((use) => replace(use, names.respell?.(use, to) ?? to));
    });
    return { text: applyEdits(text, edits), renamed: groups.flatMap(([first]) => first?.text ?? []) };
  });
  return rewritten ?? { text, renamed: [] };
}

/** More space around operators and after commas, and an empty line before each statement that follows another. */
function layout({ tokens }: LanguageSyntax, root: Node, text: string): Edit[] {
  const space = (at: number, what = ' '): Edit => ({ start: at, end: at, text: what });
  const isPlain = ({ type }: Node): boolean => !tokens.literals.includes(type) && !/^(preproc|jsx)_/.test(type);
  return [...walk(root, isPlain)].flatMap((node) => {
    if (node.type === ',') return text[node.endIndex] === '\n' ? [] : space(node.endIndex);
    if (!node.isNamed)
      return SPACED.test(node.type) && OPERATION.test(node.parent?.type ?? '') && text[node.startIndex - 1] === ' '
        ? [space(node.startIndex), space(node.endIndex)]
        : [];
    const lineStart = text.lastIndexOf('\n', node.startIndex) + 1;
    const isAlone = lineStart > 1 && text[lineStart - 2] !== '\\' && !text.slice(lineStart, node.startIndex).trim();
    return isAlone && /_(statement|declaration)$/.test(node.type) ? space(lineStart, '\n') : [];
  });
}

/** Without its own comments, and with others at the end and at the top of each function. */
function recomment({ tokens, functions }: LanguageSyntax, root: Node, text: string): string {
  const remark = `${tokens.commentMark} ...`;
  const removed = [...walk(root, (node) => !isComment(node))]
    .filter((node) => isComment(node) && !DIRECTIVE.test(node.text))
    .map((node) => replace(node, node.text.includes('\n') ? '\n' : ' '));
  const added = functions(root).flatMap(({ node, body }) => {
    const first = withoutComments(body)[0];
    if (!first || !/block|body|compound/.test(body.type) || first.startPosition.row === node.startPosition.row)
      return [];
    const before = text.slice(text.lastIndexOf('\n', first.startIndex) + 1, first.startIndex);
    return before.trim() ? [] : { start: first.startIndex, end: first.startIndex, text: `${remark}\n${before}` };
  });
  return `${applyEdits(text, [...removed, ...added])}\n${remark}\n`;
}

/** Each name that is a local variable wherever the file uses it, with those uses. */
function localUses({ names, functions }: LanguageSyntax, root: Node): Node[][] {
  const bodies = functions(root).map(({ body }) => nodeSpan(body));
  const outermost = (node: Node): number => bodies.findIndex((body) => isWithin(nodeSpan(node), body));
  const declared = new Set(names.locals(root).map((local) => `${outermost(local)} ${local.text}`));
  const variables = namesIn(root).filter((name) => !names.isMember(name));
  return [...Map.groupBy(variables, ({ text }) => text).values()].filter((uses) =>
    uses.every((use) => outermost(use) >= 0 && declared.has(`${outermost(use)} ${use.text}`)),
  );
}

/** It keeps the marks of privacy, and contains nothing of the old name. */
function freshName(old: string, stem: string, text: string): string {
  let name = `${/^[#_]*/.exec(old)?.[0]}${stem}`;
  while (text.includes(name)) name += 'q';
  return name;
}
