export interface HtmlOptions {
  /** Whether links may lead to other sites. None leads anywhere else. */
  links: boolean;
  /** The HTML of a fenced block's code. By default it is only escaped. */
  highlight?(code: string, language: string): Promise<string>;
  /** For each step that a library takes. A statement needs milliseconds. */
  timeLimitMs?: number;
}

export type Rendering = HtmlOptions & { timeLimitMs: number };

/** The attributes of a link. Undefined when it may not be one. */
export function linkAttributes(href: string, { links }: HtmlOptions): [string, string][] | undefined {
  if (!links || !/^(https?:\/\/|mailto:)/i.test(href)) return undefined;
  return [
    ['href', href],
    ['rel', 'nofollow noopener noreferrer ugc'],
  ];
}

/** A page loads no image. */
export function imageText(description: string | undefined): string {
  return `[image: ${description || 'no description'}]`;
}
