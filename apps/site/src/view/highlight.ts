import { LANGUAGES, languageName } from '@exgen/languages';
import { type BundledLanguage, bundledLanguages, createHighlighter, type Highlighter } from 'shiki';
import { memoize } from './memoize.ts';

/** A piece of a line. Its kind is a class of code.css, so that the colours follow the reader's theme. */
interface Token {
  text: string;
  kind?: string;
}

// Grammars take long over minified or generated text, which colour does not help anyway.
const [LONGEST_TEXT, LONGEST_LINE] = [40_000, 400];

const WORD_OPERATORS = LANGUAGES.flatMap(({ keywordScopes = [] }) => keywordScopes);
const SCOPES = {
  comment: [
    'comment',
    'punctuation.definition.comment',
    'string.quoted.docstring',
    'string.quoted.docstring punctuation.definition.string',
  ],
  keyword: ['keyword', 'storage', ...WORD_OPERATORS, 'keyword.operator.new', 'entity.name.tag'],
  string: ['string', 'punctuation.definition.string'],
  value: ['constant', 'variable.language', 'support.type', 'support.class'],
  name: ['entity.name.function', 'entity.name.type', 'entity.name.class', 'support.function'],
  '': ['keyword.operator', 'storage.modifier.import', 'storage.modifier.package', 'meta.template.expression'],
};
const markerColour = (index: number): string => `#00000${index}`;
const KINDS = new Map(Object.keys(SCOPES).map((kind, index) => [markerColour(index), kind || undefined]));
const THEME = {
  name: 'kinds',
  settings: Object.values(SCOPES).map((scope, index) => ({ scope, settings: { foreground: markerColour(index) } })),
};

/** By file extension, or by the name on a code fence. */
const GRAMMARS = new Map(
  [
    ...LANGUAGES.map(({ highlighter, id, aliases, extensions, headers }) => [
      highlighter,
      id,
      ...aliases,
      ...[...extensions, ...headers].map((extension) => extension.slice(1)),
    ]),
    ...['json', 'xml', 'yaml yml', 'toml', 'groovy gradle', 'shellscript sh bash'].map((names) => names.split(' ')),
  ].flatMap((names) => names.map((name) => [name, names[0] as BundledLanguage])),
);

let highlighter: Promise<Highlighter> | undefined;

/** The tokens of each line. Text in an unknown language is one token a line. */
const tokenise = memoize(async (text: string, name: string): Promise<Token[][]> => {
  const lang = GRAMMARS.get(languageName(name));
  if (!lang || !Object.hasOwn(bundledLanguages, lang) || text.length > LONGEST_TEXT)
    return text.split('\n').map((line) => [{ text: line }]);
  const shiki = await (highlighter ??= createHighlighter({ themes: [THEME], langs: [] }));
  if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(bundledLanguages[lang]);
  // No time limit, so that a busy machine builds the same pages.
  const lines = shiki.codeToTokensBase(text, {
    lang,
    theme: THEME,
    tokenizeMaxLineLength: LONGEST_LINE,
    tokenizeTimeLimit: 0,
  });
  return lines.map((line) => line.map(({ content, color = '' }) => ({ text: content, kind: KINDS.get(color) })));
});

/** Each line of a file as HTML, in which all of its text is escaped. */
export async function highlight(text: string, path: string): Promise<string[]> {
  const html = ({ text, kind }: Token): string =>
    kind ? `<i class=${kind}>${Bun.escapeHTML(text)}</i>` : Bun.escapeHTML(text);
  const lines = await tokenise(text, path.slice(path.lastIndexOf('.') + 1));
  return lines.map((tokens) => tokens.map(html).join(''));
}
