import type { MarkdownIt, StateBlock } from 'markdown-it';

const MOST_LINES = 500;

/** Artemis takes PlantUML without a fence. It becomes the token of one. */
export function diagramRule({ block }: MarkdownIt): void {
  block.ruler.before('table', 'diagram', readDiagram, { alt: ['paragraph'] });
}

function readDiagram(state: StateBlock, first: number, last: number, silent: boolean): boolean {
  const startsWith = (line: number, word: string): boolean =>
    state.src.startsWith(word, (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0));
  if (!startsWith(first, '@startuml')) return false;
  for (let at = first + 1; at < Math.min(last, first + MOST_LINES) && !startsWith(at, '@startuml'); at++) {
    if (!startsWith(at, '@enduml')) continue;
    if (silent) return true;
    state.push('fence', 'code', 0).content = state.getLines(first, at + 1, state.blkIndent, true);
    state.line = at + 1;
    return true;
  }
  return false;
}
