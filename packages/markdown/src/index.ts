export { toHtml } from './html.ts';
export { isLatex } from './latex/detect.ts';
export { parseMarkdown, type Token } from './parse.ts';
export { mathsFonts, mathsStyles, statementStyles } from './styles.ts';
