import type { parseMinimal } from '@unified-latex/unified-latex-util-parse';

export type Node = ReturnType<typeof parseMinimal>['content'][number];

/** The nodes that are still to be read, from which a macro takes its arguments. */
export class Nodes {
  readonly #nodes: readonly Node[];
  #at = 0;

  constructor(nodes: readonly Node[]) {
    this.#nodes = nodes;
  }

  next(): Node | undefined {
    return this.#nodes[this.#at++];
  }

  all(): Node[] {
    return this.#takeWhile(() => true);
  }

  /** The parser parts text at each mark. */
  text(): string {
    return this.#takeWhile(({ type }) => type === 'string')
      .map((node) => (node.type === 'string' ? node.content : ''))
      .join('');
  }

  groups(): Node[] {
    return this.#takeWhile(({ type }) => type === 'group');
  }

  /** What stands in square brackets, if they come next. */
  option(): Node[] | undefined {
    if (!isText(this.#nodes[this.#at], '[')) return undefined;
    this.#at++;
    const option = this.#takeWhile((node) => !isText(node, ']'));
    this.#at++;
    return option;
  }

  /** The next group or word, after any star and options. */
  argument(): Node[] {
    do this.#takeWhile((node) => node.type === 'whitespace' || node.type === 'comment' || isText(node, '*'));
    while (this.option());
    const node = this.next();
    return node?.type === 'group' ? node.content : node ? [node] : [];
  }

  skipArguments(count: number): void {
    for (let left = count; left > 0; left--) this.argument();
  }

  #takeWhile(fits: (node: Node) => boolean): Node[] {
    const start = this.#at;
    while (this.#at < this.#nodes.length && fits(this.#nodes[this.#at] as Node)) this.#at++;
    return this.#nodes.slice(start, this.#at);
  }
}

function isText(node: Node | undefined, text: string): boolean {
  return node?.type === 'string' && node.content === text;
}

export function isMacro(node: Node, name: string): boolean {
  return node.type === 'macro' && node.content === name;
}

export function splitAt(nodes: readonly Node[], isBorder: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes)
    if (isBorder(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  return parts;
}

export function sourceOf(nodes: readonly Node[], source: string): string {
  return source.slice(nodes[0]?.position?.start.offset ?? 0, nodes.at(-1)?.position?.end.offset ?? 0);
}
