import temml from 'temml';
import { escapeHtml } from '../parse.ts';

/** A macro can double its argument again and again, and a count of columns can be any number. */
const UNBOUNDED =
  /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![A-Za-z])|at\*?\}\s*\{[^}]{3}|\*\s*\{\d{3}/;
const [LONGEST_FORMULA, MOST_GROWTH] = [4000, 150];
/** They would name a part of the page, or lead somewhere. */
const OUTWARD = ['id', 'href', 'src'];

/** A formula as MathML, which a browser sets by itself. One that cannot be read is shown as its source. */
export function typeset(tex: string, isDisplayed: boolean): string {
  const mathml = tex.length > LONGEST_FORMULA || UNBOUNDED.test(tex) ? undefined : toMathml(tex, isDisplayed);
  const fits = mathml && mathml.length < 500 + MOST_GROWTH * tex.length;
  const html = fits ? mathml : `<code>${escapeHtml(tex.trim())}</code>`;
  // A wide formula scrolls, which the keyboard must be able to do too.
  return isDisplayed ? `<span class="formula" tabindex="0">${html}</span>` : html;
}

function toMathml(tex: string, displayMode: boolean): string | undefined {
  try {
    // In LaTeX a bare % starts a comment, but one who writes `$a % b$` on one line means the operator.
    const source = tex.includes('\n') ? tex : tex.replace(/(?<!\\)%/g, '\\%');
    const mathml = temml.renderToString(source, { displayMode, throwOnError: true, trust: false, maxSize: [10, 100] });
    return / (?:id|href|src)=/.test(mathml) ? withoutOutward(mathml) : mathml;
  } catch {
    return undefined;
  }
}

function withoutOutward(mathml: string): string {
  const element = (tag: HTMLRewriterTypes.Element): void => {
    for (const name of OUTWARD) tag.removeAttribute(name);
  };
  return new HTMLRewriter().on('*', { element }).transform(mathml);
}
