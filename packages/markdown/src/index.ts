export { toHtml } from './html.ts';
export { parseMarkdown, type Token } from './parse.ts';
