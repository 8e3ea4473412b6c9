/** A small Java exercise: one class with one static method. */
export interface Topic {
  /** Briefs that match get this topic. */
  about: RegExp;
  title: string;
  className: string;
  imports: string[];
  /** Nested types, which the student is given. */
  given: string;
  signature: string;
  task: string;
  body: string;
  /** Turns the body into one that fails a test. */
  bug: [string, string];
  /** By name: a call, and its value or the exception that it throws. */
  tests: Record<string, [string, string]>;
}

export const THROWS = 'IllegalArgumentException';

/** `n` varies the numbers, so that briefs on one topic get different exercises. */
export function topics(n: number): Topic[] {
  return [
    {
      about: /recurs/i,
      title: 'Digit sums',
      className: 'Digits',
      imports: [],
      given: '',
      signature: 'int digitSum(int number)',
      task: `It returns the sum of the decimal digits of \`number\`, by recursion. For a negative number it throws an \`${THROWS}\`.`,
      body: `if (number < 0) {\n    throw new ${THROWS}();\n}\nreturn number == 0 ? 0 : number % 10 + digitSum(number / 10);`,
      bug: ['number / 10', 'number / 100'],
      tests: {
        severalDigits: [`digitSum(${n}07)`, `${n + 7}`],
        oneDigit: [`digitSum(${n})`, `${n}`],
        zero: ['digitSum(0)', '0'],
        negative: ['digitSum(-1)', THROWS],
      },
    },
    {
      about: /stream|record|collection|\bmaps?\b/i,
      title: 'Parcel weights',
      className: 'Parcels',
      imports: ['java.util.List', 'java.util.Map', 'java.util.stream.Collectors'],
      given: 'public record Parcel(String town, int kilos) {}',
      signature: 'Map<String, Integer> kilosByTown(List<Parcel> parcels)',
      task: `It returns the total weight for each town, and leaves out parcels lighter than ${n} kilos. For \`null\` it throws an \`${THROWS}\`.`,
      body: `if (parcels == null) {\n    throw new ${THROWS}();\n}\nreturn parcels.stream()\n    .filter(parcel -> parcel.kilos() >= ${n})\n    .collect(Collectors.toMap(Parcel::town, Parcel::kilos, Integer::sum));`,
      bug: ['>=', '>'],
      tests: {
        sums: [
          'kilosByTown(List.of(new Parcels.Parcel("Ely", 20), new Parcels.Parcel("Ely", 30)))',
          'Map.of("Ely", 50)',
        ],
        lightest: [`kilosByTown(List.of(new Parcels.Parcel("Rye", ${n})))`, `Map.of("Rye", ${n})`],
        tooLight: [`kilosByTown(List.of(new Parcels.Parcel("Rye", ${n - 1})))`, 'Map.of()'],
        missing: ['kilosByTown(null)', THROWS],
      },
    },
    {
      about: /interface|generic|strateg/i,
      title: 'Counting by a rule',
      className: 'Rules',
      imports: ['java.util.List'],
      given: 'public interface Rule<T> {\n    boolean allows(T item);\n}',
      signature: '<T> int countAllowed(List<T> items, Rule<T> rule)',
      task: 'It returns how many of the items the rule allows.',
      body: 'int count = 0;\nfor (T item : items) {\n    if (rule.allows(item)) {\n        count++;\n    }\n}\nreturn count;',
      bug: ['count++', 'count = 1'],
      tests: {
        numbers: [`countAllowed(List.of(1, ${n}, 12), item -> item >= ${n})`, '2'],
        words: ['countAllowed(List.of("", "oak", "elm"), String::isEmpty)', '1'],
        none: ['countAllowed(List.of(), item -> true)', '0'],
      },
    },
    {
      about: /^/,
      title: 'Frost warnings',
      className: 'Frost',
      imports: [],
      given: 'public enum Level { FROST, RISK, SAFE }',
      signature: 'Level levelAt(int degrees)',
      task: `It returns \`FROST\` at 0 degrees or less, \`RISK\` from 1 to ${n} degrees, and \`SAFE\` above that. Below -273 degrees it throws an \`${THROWS}\`.`,
      body: `if (degrees < -273) {\n    throw new ${THROWS}();\n}\nif (degrees <= 0) {\n    return Level.FROST;\n}\nreturn degrees <= ${n} ? Level.RISK : Level.SAFE;`,
      bug: ['degrees <= 0', 'degrees < 0'],
      tests: {
        lowestRisk: ['levelAt(1)', 'Frost.Level.RISK'],
        highestRisk: [`levelAt(${n})`, 'Frost.Level.RISK'],
        safe: [`levelAt(${n + 1})`, 'Frost.Level.SAFE'],
        freezing: ['levelAt(0)', 'Frost.Level.FROST'],
        coldest: ['levelAt(-273)', 'Frost.Level.FROST'],
        impossible: ['levelAt(-274)', THROWS],
      },
    },
  ];
}
