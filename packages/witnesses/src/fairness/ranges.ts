// The ranges of numbers that a statement gives: "between 1 and 12", "(1–12)", "1 ≤ n ≤ 10^5", "size ≥ 1".

export interface Range {
  least: number;
  most: number;
  /** The variables that an inequality names. */
  names: string[];
}

const NUMBER = String.raw`[-−]?(?:\d+ ?(?:\*|·|×|\\cdot|\\times) ?)?\d+(?:,\d{3})*(?:\.\d+)?(?:\^\{?\d+\}?)?`;
const AT_MOST = String.raw` ?(?:≤|<=|\\leq?) ?`;
const NAMES = String.raw`(?<names>[a-z][\w[\]{}]*(?:, ?[a-z][\w[\]{}]*)*)`;
const [LEAST, MOST] = [`(?<least>${NUMBER})`, `(?<most>${NUMBER})`];
const FORMS = [
  String.raw`(?:between|from|range(?: of)?) ${LEAST}(?: \(\w+\))? (?:and|to|through) ${MOST}`,
  String.raw`\((?:each )?${LEAST}(?: ?– ?|\.\.| to )${MOST}\)`,
  `${LEAST}${AT_MOST}${NAMES}${AT_MOST}${MOST}`,
  String.raw`\|\w+\|${AT_MOST}(?<size>${NUMBER})`,
  `absolute value (?:is |of )?(?:at most|up to) (?<size>${NUMBER})`,
  String.raw`\(${NAMES} ?(?:≥|>=|\\geq?) ?${LEAST}\)`,
];
const RANGE = new RegExp(FORMS.join('|'), 'gi');

export function readRanges(text: string): Range[] {
  return [...text.matchAll(RANGE)].map(({ groups: { least, most, size, names } = {} }) => ({
    least: size ? -toNumber(size) : toNumber(least ?? ''),
    most: (most ?? size) ? toNumber(most ?? size ?? '') : Infinity,
    names: names?.match(/(?<![[{_\w])[a-z]\w*/gi) ?? [],
  }));
}

function toNumber(text: string): number {
  const [power = '', exponent = '1'] = text.replaceAll(',', '').split(/\^\{?|\}/);
  const [base = 0, factor = 1] = (power.match(/\d+(?:\.\d+)?/g) ?? []).map(Number).reverse();
  return (/^[-−]/.test(text) ? -1 : 1) * factor * base ** Number(exponent);
}
