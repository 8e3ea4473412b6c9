/** What the macros of LaTeX and of Kattis's class stand for. */
const table = (entries: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(entries).flatMap(([names, value]) => names.split(' ').map((name) => [name, value])));

/** By the tag that their argument gets. An empty one leaves it plain. */
export const STYLES = table({
  'emph textit textsl': 'em',
  textbf: 'strong',
  'texttt path': 'code',
  'underline uline': 'u',
  sout: 'del',
  textsuperscript: 'sup',
  textsubscript: 'sub',
  'text textrm textsf textsc textup textnormal mbox hbox fbox centerline num numprint': '',
});

/** They hold to the end of their group. */
export const SWITCHES = table({ 'em it itshape sl': 'em', 'bf bfseries': 'strong', 'tt ttfamily': 'code' });

export const HEADINGS = table({ problemname: 'h3', section: 'h4', subsection: 'h5', 'subsubsection paragraph': 'h6' });

/** Those of layout, by the number of their arguments that are not text. */
export const LAYOUT = table({
  'noindent indent centering raggedright raggedleft nextsample remainingsamples hline toprule midrule bottomrule hfill vfill':
    '0',
  'smallskip medskip bigskip newpage clearpage pagebreak nopagebreak nobreak relax protect maketitle tightlist': '0',
  'tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc normalfont xspace - / @ !': '0',
  'vspace hspace label cline color textcolor phantom parbox makebox raisebox scalebox documentclass usepackage': '1',
  'setlength addtolength setcounter resizebox multirow': '2',
});

export const SYMBOLS = new Map([
  ...[...'%$&#_{}'].map((char) => [char, char] as const),
  ...[...' \n;:'].map((char) => [char, ' '] as const),
  ...table({
    ',': '\u202f',
    'quad qquad': '\u2003',
    'ldots dots textellipsis': '…',
    textbackslash: '\\',
    textasciitilde: '~',
    textasciicircum: '^',
    textunderscore: '_',
    textless: '<',
    textgreater: '>',
    textbar: '|',
    textquotesingle: "'",
    textquotedbl: '"',
    textendash: '–',
    textemdash: '—',
    textdegree: '°',
    'euro texteuro': '€',
    pounds: '£',
    copyright: '©',
    LaTeX: 'LaTeX',
    TeX: 'TeX',
  }),
  ...table({ ss: 'ß', o: 'ø', O: 'Ø', aa: 'å', AA: 'Å', ae: 'æ', AE: 'Æ', l: 'ł', L: 'Ł', i: 'i' }),
]);

/** The combining mark of each. */
export const ACCENTS = table({
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '=': '\u0304',
  '.': '\u0307',
  '"': '\u0308',
  u: '\u0306',
  r: '\u030a',
  H: '\u030b',
  v: '\u030c',
  c: '\u0327',
});

export const LIGATURES = table({ '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘', "'": '’' });

/** Environments, by the number of their arguments that are not text. */
export const SETTINGS = table({ 'tabular longtable minipage subfigure multicols': '1', 'tabularx wrapfigure': '2' });

const DEFINITION =
  /\\(?:(?:re)?newcommand\*?\s*\{?|def\s*)\\([A-Za-z]+)\}?\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\}){0,200})\}/g;

/** Statements name their limits, as in `\newcommand{\maxn}{10^5}`. Each is put in once, so none can grow without end. */
export function expandDefinitions(source: string): string {
  const bodies = new Map<string, string>();
  const expand = (text: string): string =>
    text.replace(/\\([A-Za-z]+|.)/g, (whole, name) => (bodies.has(name) ? `{${bodies.get(name)}}` : whole));
  const rest = source.replace(DEFINITION, (_, name, body) => {
    bodies.set(name, expand(body).slice(0, 200));
    return '';
  });
  return expand(rest);
}
