import { unsupported } from '../../format.ts';
import type { Passage } from '../../origins.ts';
import { type Cell, sourceOf } from './notebook.ts';

/** They change only what is shown, or how the kernel is set up. */
const HARMLESS =
  /^(%(matplotlib|config|(re)?load_ext|autoreload|aimport|precision|xmode|pdb|timeit|who|whos|pwd|ls|cat|history|pinfo|autosave|pip|conda)|%%(time|timeit|capture(?! +\w)|prun)|![\w.]+ +--version|!\s*((python3? -m )?pip3?|conda|ls|pwd|cat|head|tail|wc|echo|date|which|tree))\b[^>]*$|^[%!]\s*pip3? |^\?*[\w.]+\?+$|^\?+[\w.]+$/;
const SHOWN_ONLY = /^%%(html|markdown|latex|javascript|js|svg)\b/i;
const LITERALS = /("""|''')(?:\\.|[^\\])*?\1|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*|^[ \t]*[%!][a-z%][^\n]*/gs;

/** The lines of a code cell as plain Python. A command of IPython's that could matter to a test is refused. */
export function withoutMagics({ number, lines }: Cell): Passage[] {
  const source = sourceOf(lines);
  if (SHOWN_ONLY.test(source.trimStart())) return [];
  const bare = source
    .replace(LITERALS, (literal) =>
      /^\s*[%!]/.test(literal) ? literal : literal.replace(/[^\n]/g, literal.startsWith('#') ? ' ' : '('),
    )
    .split('\n');
  const open = source
    .replace(LITERALS, (literal) => literal.replace(/[^\n]/g, '').replaceAll('\n', '\\\n'))
    .split('\n');
  let depth = 0;
  return lines.map((line, at) => {
    const startsStatement = depth <= 0 && !open[at - 1]?.endsWith('\\');
    const [, indent = '', command = ''] = /^(\s*)(.*)/.exec(line.text.trimEnd()) ?? [];
    const code = bare[at]?.trim() ?? '';
    const magic = startsStatement && /^(?:[\w, ]+=\s*)?([%!]+\s*[\w./{$]+)|^\?|\?$|\b(get_ipython)\(/.exec(code);
    if (!magic) {
      depth += (open[at]?.match(/[([{]/g)?.length ?? 0) - (open[at]?.match(/[)\]}]/g)?.length ?? 0);
      return line;
    }
    if (/^%time\s/.test(command)) return { ...line, text: `${indent}${command.replace(/^%time\s+/, '')}\n` };
    if (HARMLESS.test(command) || /^get_ipython\(\)\.\w*magic\(.matplotlib/.test(command))
      return { ...line, text: indent ? `${indent}pass\n` : '\n' };
    throw unsupported(`IPython's ${magic[1] ?? magic[2] ?? command}, which is in cell ${number}`);
  });
}

/** What the cells install with pip. */
export function installedBy(cells: readonly Cell[]): string[] {
  const commands = cells.flatMap(({ lines }) => [
    ...sourceOf(lines).matchAll(/^\s*[%!].*\bpip3? install ([^#|>&\n]*(?:>=[^#|>&\n]*)*)/gm),
  ]);
  return commands
    .flatMap(([, words = '']) => words.replace(/["']|-r\s+\S+/g, '').split(/\s+/))
    .filter((word) => /^\w/.test(word));
}
