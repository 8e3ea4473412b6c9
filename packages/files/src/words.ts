/** The 300 most common pairs of letters in English and in programs: each letter, with those that follow it. */
const COMMON_PAIRS = new Set(
  `a:bcdfgiklmnprstuvwy b:aceilorsuy c:acehiklorstuy d:adegilorsuy e:acdefghilmnopqrstuvwxy f:aefilorstu
  g:aeghilmnorsu h:aeimortu i:abcdefgklmnoprstvxz j:aeosu k:eis l:adefilopstuvy m:abeilmopsu
  n:acdefghiklmnoprstuvy o:abcdfgiklmnoprstuvwx p:aehiloprstuy q:u r:abcdefgiklmnoprstuvy s:acehiklmopstuwy
  t:acdehiloprstuy u:abcdefgilmnoprst v:aeio w:aehinors x:aceipt y:eimnopst z:ei`
    .split(/\s+/)
    .flatMap((entry) => [...entry.slice(2)].map((next) => entry.charAt(0) + next)),
);

/** Of the letters of a random key, about half are odd. */
const MOST_ODD_SHARE = 1 / 7;
/** Too short to judge by its spelling, and no key of this length has a space. */
const LONGEST_PHRASE = 15;

/** Whether a text has only words, apart or in camel case. Their spelling decides, so that no dictionary is needed. */
export function isWords(text: string): boolean {
  if (!/^_*\p{L}[\p{L} _.,'!?-]*$/u.test(text)) return false;
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\P{L}\p{Lu}]+/gu) ?? [];
  if (words.length > 1 && text.length <= LONGEST_PHRASE && text.includes(' ')) return true;
  const oddCases = text.match(/[A-Z]{2}[a-z]|[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0;
  const odd = words.reduce((sum, word) => sum + countOdd(word.toLowerCase()), oddCases);
  return odd <= words.join('').length * MOST_ODD_SHARE;
}

/** Letters that stand alone, or seldom follow the one before them. */
function countOdd(word: string): number {
  if (/^[b-hj-z]$/.test(word)) return 1;
  return [...word.matchAll(/(?=([a-z]{2}))/g)].filter(([, pair = '']) => !COMMON_PAIRS.has(pair)).length;
}
