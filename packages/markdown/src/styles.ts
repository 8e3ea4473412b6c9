import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The files that `mathsStyles` names, and their licences, by the name that each must have beside it. */
export function mathsFonts(): Record<string, string> {
  return {
    'maths.woff2': fileURLToPath(
      import.meta.resolve('@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2'),
    ),
    'maths-license.txt': fileURLToPath(import.meta.resolve('@fontsource/stix-two-math/LICENSE')),
    'Temml.woff2': fileURLToPath(import.meta.resolve('temml/dist/Temml.woff2')),
    'temml-license.txt': fileURLToPath(import.meta.resolve('temml/LICENSE')),
  };
}

/** For what `toHtml` gives, within an element of the class `prose`. */
export function statementStyles(): string {
  return readFileSync(join(import.meta.dirname, 'statement.css'), 'utf8');
}

/** For a page with a formula. Without `mathsFonts`, it is set in a font of the reader's system. */
export function mathsStyles({ hasFonts }: { hasFonts: boolean }): string {
  const styles = readFileSync(fileURLToPath(import.meta.resolve('temml/dist/Temml-Local.css')), 'utf8');
  if (!hasFonts) return styles.replace(/@font-face \{[^}]*\}/, '');
  return `${styles}
@font-face { font-family: Maths; font-display: swap; src: url("maths.woff2") format("woff2"); }
math { font-family: Maths, math; font-size: 1.12em; }
`;
}
