import type { MarkdownIt, StateInline } from 'markdown-it';
import { escapeHtml } from './parse.ts';

const LONGEST_TASK = 4000;
const START = /^\[task\]\[((?:[^[\]\n]|\[[^[\]\n]*\])+)\]\(/;

/** Artemis's `[task][Name](oneTest(),otherTest)`, as its name and its tests. */
export function taskRule(parser: MarkdownIt): void {
  parser.inline.ruler.before('link', 'task', readTask);
  parser.renderer.rules.task_open = () => '<span class="task"><strong>';
  parser.renderer.rules.task_close = (tokens, at) => `</strong> <small>${tokens[at]?.content}</small></span>`;
}

function readTask(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  if (!src.startsWith('[task][', pos)) return false;
  const next = src.indexOf('[task][', pos + 1);
  const rest = src.slice(pos, Math.min(posMax, pos + LONGEST_TASK, next < 0 ? posMax : next));
  const [start, name = ''] = START.exec(rest) ?? [];
  const list = start && readTests(rest.slice(start.length));
  if (!start || !list) return false;
  if (!silent) {
    state.push('task_open', '', 0);
    for (const [at, piece] of name.split('`').entries())
      state.push(at % 2 === 1 ? 'code_inline' : 'text', 'code', 0).content = piece;
    state.push('task_close', '', 0).content = describeTests(list.tests);
  }
  state.pos += start.length + list.length;
  return true;
}

/** Up to the bracket that ends the list. A test's name may have brackets and commas of its own. */
function readTests(text: string): { tests: string[]; length: number } | undefined {
  const tests = [''];
  let depth = 0;
  for (let at = 0; at < text.length && text[at] !== '\n'; at++) {
    const char = text.charAt(at);
    if (char === ')' && depth <= 0) return { tests: tests.map((test) => test.trim()).filter(Boolean), length: at + 1 };
    depth += Number('(['.includes(char)) - Number(')]'.includes(char));
    if (char === ',' && depth === 0) tests.push('');
    else tests[tests.length - 1] += char;
  }
  return undefined;
}

function describeTests(tests: readonly string[]): string {
  const listed = tests.map((test) => `<code>${escapeHtml(test.replace(/^<testid>(\d+)<\/testid>$/, '#$1'))}</code>`);
  return tests.length === 0 ? 'No tests' : `${tests.length > 1 ? 'Tests' : 'Test'}: ${listed.join(', ')}`;
}
