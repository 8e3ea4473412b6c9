import * as fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { readClassDiagram } from './diagram/read.ts';
import { toHtml } from './html.ts';

const render = (text) => toHtml(text, { links: true });
const parse = (html) => parseHTML(`<html><body>${html}</body></html>`).document.body;
/** Each formula as its symbols in ⟦⟧, and a displayed one in two of them. */
const outline = async (text) =>
  (await render(text))
    .replace(/<math.*?<\/math>/gs, (math) => `⟦${math.replace(/<[^>]+>/g, '')}⟧`)
    .replace(/<span class="formula" tabindex="0">(.*?)<\/span>/gs, '⟦$1⟧')
    .replace(/^<p>([^\n]*)<\/p>$/, '$1');

test.for([
  ['$a*b + c*d$', '⟦a∗b+c∗d⟧'],
  ['the $i$th of $n$ items, $2$ or $1,000$', 'the ⟦i⟧th of ⟦n⟧ items, ⟦2⟧ or ⟦1,000⟧'],
  ['$ 1 \\le n $ and $ n $, in km$^2$', '⟦1≤n⟧ and ⟦n⟧, in km⟦2⟧'],
  ['\\(x_1 < x_2\\) and \\(n\\)', '⟦x1&lt;x2⟧ and ⟦n⟧'],
  ['so $$a+b$$ or \\[ c \\]', 'so ⟦⟦a+b⟧⟧ or ⟦⟦c⟧⟧'],
  ['So:\n$$\na\n=\nb\n+ c\n$$', '<p>So:</p>\n<p>⟦⟦a=b+c⟧⟧</p>'],
  ['\\[\n- a^2\n\\]', '⟦⟦−a2⟧⟧'],
  ['```math\na\n```', '⟦⟦a⟧⟧'],
  ['It costs $5 for $n$ days, or $x^2$ at $3', 'It costs $5 for ⟦n⟧ days, or ⟦x2⟧ at $3'],
  ['$$$n \\le 9$$$ and $$$a$$$', '⟦n≤9⟧ and ⟦a⟧'],
  ['$a % b$', '⟦a%b⟧'],
  ['<p>$a*b$ *c*</p>', '⟦a∗b⟧ *c*'],
  ['$\\nosuch{a*b*c}$', '<code>\\nosuch{a*b*c}</code>'],
  ['`$a$` and $5 or `$b`', '<code>$a$</code> and $5 or <code>$b</code>'],
  ['\\$a\\$, a\\[i\\] and \\[1, 2\\] \\(see below\\)', '$a$, a[i] and [1, 2] (see below)'],
])('maths: %j', async ([text, shown]) => {
  expect(await outline(text)).toBe(shown);
});

test('a fraction is one', async () => {
  expect(await render('\\(\\frac{a}{b}\\)')).toContain('<mfrac><mi>a</mi><mi>b</mi></mfrac>');
});

test.for([
  '$5 and $10',
  'from $5-$10, or $5/$6',
  '5$ and 10$',
  'US$5 or CA$x',
  'Pay $5 (in US$)',
  'a $ sign, then a $ again',
  '$HOME/$USER and $first$last',
  'Outer$Inner$Deep',
  "'$' or '$'",
  '1~10 or 20~30',
  'a*b*c, 2*(n-1)*m and 2**3**2',
])('%j stays as it is', async (text) => {
  expect(await outline(text)).toBe(text);
});

test.for([
  ['*a* **n**th ~~b~~ **two words**.', '<em>a</em> <strong>n</strong>th <del>b</del> <strong>two words</strong>.'],
  ['<pre>\n1  2\n\n*a* $b$ &lt; List<T>\n</pre>', '<pre>\n1  2\n\n*a* $b$ &lt; List&lt;T&gt;\n</pre>'],
  ['**Time limit**(s) **a** 2**n', '<strong>Time limit</strong>(s) <strong>a</strong> 2**n'],
  ['**so 2**n or a*b**', '<strong>so 2**n or a*b</strong>'],
  ['So: <pre>*a*\nb</pre>', '<p>So: <pre>*a*\nb</pre></p>'],
  ['a<br>10<sup onclick="x">9</sup> <code class="s">_b_</code>', 'a<br>10<sup>9</sup> <code>_b_</code>'],
  ['a<!-- b -->\n\n<style>\np {}\n</style>', 'a'],
  [
    '<details open><summary>a</summary>\n\n*b*\n\n</details>',
    '<details><summary>a</summary><p><em>b</em></p>\n</details>',
  ],
  ['<a href="javascript:x">a</a> <img src="x" alt="b"> </div>', 'a [image: b] &lt;/div&gt;'],
  ['Box<U> and Pair<P>', 'Box&lt;U&gt; and Pair&lt;P&gt;'],
  ['<script>a</script>', '&lt;script&gt;a&lt;/script&gt;'],
])('emphasis and HTML: %j', async ([text, shown]) => {
  expect(await outline(text)).toBe(shown);
});

test.for([
  [
    '[task][Add `all`](adds(),sums(int, int),testClass[A],With a name) Write it.',
    'Add <code>all</code></strong> <small>Tests: <code>adds()</code>, <code>sums(int, int)</code>, <code>testClass[A]</code>, <code>With a name</code></small></span> Write it.',
  ],
  ['[task][<b>](<testid>12</testid>)', '&lt;b&gt;</strong> <small>Test: <code>#12</code></small></span>'],
  ['[task][Read]()', 'Read</strong> <small>No tests</small></span>'],
])('a task of Artemis: %j', async ([text, shown]) => {
  expect(await outline(text)).toBe(`<span class="task"><strong>${shown}`);
});

const DIAGRAM = `@startuml

interface Shape #text:testsColor(testClass[Shape]){
  <color:testsColor(area())>+area(): double</color>
}
class Disc implements Shape {
  -marks: List<Mark>
}
Board "1" *-right-> "*" Disc #testsColor(testAttributes[Board]) : discs
hide empty members
@enduml`;

test('a class diagram is drawn, with or without a fence, and any other is a block of code', async () => {
  expect(readClassDiagram(DIAGRAM).relations).toMatchObject([
    {
      ends: [
        { name: 'Shape', head: '<|' },
        { name: 'Disc', head: '' },
      ],
      isDashed: true,
    },
    {
      ends: [
        { name: 'Board', head: '*', label: '1' },
        { name: 'Disc', head: '<', label: '*' },
      ],
      isDashed: false,
    },
  ]);
  for (const text of [`Build this:\n${DIAGRAM}\nThen stop.`, `\`\`\`plantuml\n${DIAGRAM}\n\`\`\``]) {
    const html = await render(text);
    expect([...parse(html).querySelectorAll('svg text')].map(({ textContent }) => textContent).join('|')).toBe(
      '«interface»|Shape|+area(): double|Disc|-marks: List<Mark>|Board|1|*|discs',
    );
    expect(html).not.toContain('NaN');
  }
  for (const other of ['A -> B: hello', 'class A\nnote left of A: b'])
    expect(await render(`@startuml\n${other}\n@enduml`)).toBe(
      `<pre><code>@startuml\n${other.replace('>', '&gt;')}\n@enduml</code></pre>`,
    );
});

const KATTIS = String.raw`\problemname{Tea \& Caf\'{e}}
\newcommand{\maxn}{10^5}
\illustration{0.3}{cup.jpg}{A cup}
% Not for students.
Pay \$5 --- or ${'``'}\texttt{--all}''~now. {\bf Mind} the \emph{cups}:
\begin{itemize}
  \item $n \le \maxn$
  \item[Or] \verb|a%b| \mystery{x}
\end{itemize}
\begin{Input}
One line. \[ a*b \]

\begin{tabular}{|l|l|} \hline
  Group & Points \\ \hline
  $1$ & 30 \\ \hline
\end{tabular}
\end{Input}
\section*{Output}
\begin{verbatim}
1  <2>
\end{verbatim}
\begin{align*} a &= b \end{align*}`;

test("Kattis's LaTeX, also with the line ends of Windows", async () => {
  expect((await outline(KATTIS)).split('\n')).toEqual([
    '<h3>Tea &amp; Café</h3>',
    '<p>[image: A cup]</p>',
    '<p>Pay $5 — or “<code>--all</code>”\u00a0now. <strong>Mind</strong> the <em>cups</em>:</p>',
    '<ul><li>⟦n≤105⟧</li><li><strong>Or</strong> <code>a%b</code> <code>\\mystery{x}</code></li></ul>',
    '<h4>Input</h4>',
    '<p>One line. ⟦⟦a∗b⟧⟧</p>',
    '<table tabindex="0"><tbody><tr><td>Group</td><td>Points</td></tr><tr><td>⟦1⟧</td><td>30</td></tr></tbody></table>',
    '<h4>Output</h4>',
    '<pre><code>1  &lt;2&gt;</code></pre>',
    '<p>⟦⟦a=b⟧⟧</p>',
  ]);
  expect(await render(`\uFEFF${KATTIS.replaceAll('\n', '\r\n')}`)).toBe(await render(KATTIS));
  expect(await render('# TeX\n\n```\n\\section{a}\n```')).toContain('<h3>TeX</h3>');
});

test("a problem in APPS's plain text is left as it is", async () => {
  expect(await render('Print a*b.\n# S #\n\n-----Input-----\n\n1\n2')).toBeUndefined();
});

test.for(['# Shop\n<pre>\n----- Bill -----\n</pre>', '~~~\n----- Bill -----\n~~~'])(
  'Markdown with a ruled line in its sample output is still Markdown: %j',
  async (text) => {
    expect(await render(`${text}\n\n**a**`)).toContain('<strong>a</strong>');
  },
);

test.for([
  ['a macro that doubles', '$\\def\\a#1{\\a{#1#1}}\\a x$'],
  ['macros that name each other', `\\problemname{a}\\def\\a{\\a\\a}${'\\def\\a{\\a\\a\\a}'.repeat(200)}\\a`],
  ['a billion columns', '$$\\begin{alignat}{1000000000}a\\end{alignat}$$'],
  ['a macro that repeats its argument', `$${'\\pmb{\\pod{'.repeat(40)}a${'}}'.repeat(40)}$`],
  ['formulas that never end', '\\[ $$ \\( $a\n'.repeat(2000)],
  ['tasks, tags and diagrams that never end', '[task][a]((<pre><b>\n@startuml\n'.repeat(2000)],
  ['environments that never end', `\\problemname{a}${'\\begin{a}'.repeat(6000)}`],
  ['an endless arrow', `@startuml\nclass A\nA${'.'.repeat(390)}!\n@enduml`],
  ['deep groups', `\\problemname{a}${'{'.repeat(20_000)}${'}'.repeat(20_000)}`],
])('the HTML of %s is in proportion to its size', async ([, text]) => {
  expect(((await render(text)) ?? '').length).toBeLessThan(100 + 30 * text.length);
});

test('a statement that takes too long is shown as it is', async () => {
  expect(await toHtml(`\\problemname{a}${'{$'.repeat(5000)}`, { links: true, timeLimitMs: 1 })).toBeUndefined();
});

const PIECES = [
  ...['<script>', '</script>', '<img src=x onerror=y alt="<a>">', '<b onclick=x>', '</b>', '<pre>', '</pre>', '</div>'],
  ...['<a href="javascript:x">', "<a href='https://a.example/\"onclick=x'>", '</a>', '"', '<', '\n', '\n\n', '{', '}'],
  ...['\\href{javascript:x}{a}', '\\url{https://a.example/"onclick=x}', '\\includegraphics{<img>}', '\\label{main}'],
  ...['\\ref{<img>}', '\\text{<img src=x>}', '\\style{background:url(x)}{a}', '\\color{red" onclick="x}', '\\id{a}{b}'],
  ...['\\"{<}', '\\verb|<img>|', '[task][<img>](<img>)', '\n@startuml\nclass A {\n<img src=x>\n}\n@enduml\n'],
];

test('no statement runs or loads anything, or names a part of the page', async () => {
  const piece = fc.constantFrom(...PIECES).chain((each) => fc.constantFrom(each, `$${each}^2$`));
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('', '\\problemname{a}'),
      fc.array(piece, { maxLength: 8 }),
      async (start, rest) => {
        const html = (await render(start + rest.join(' '))) ?? '';
        expect(html).not.toMatch(/<\/?(script|img|div|style|iframe|mglyph)/);
        for (const { localName, attributes } of parse(html).querySelectorAll('*')) {
          seen.add(localName);
          for (const { name, value } of attributes)
            expect(`${name}=${value}`).not.toMatch(/^(on|src|id=|href=(?!https:))|^style=.*url/);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['math', 'svg', 'a', 'h3']));
});
