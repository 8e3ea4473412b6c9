import { expect, test } from 'vitest';
import { compare } from './fixtures/compare.ts';

const [TEXT, STARTER, SOLUTION] = ['statement.md', 'starter/src/Ferry.java', 'solution/src/Ferry.java'];
const [TESTS, ORACLE, VESSEL] = ['tests/test/FerryTest.java', 'tests/test/test.json', 'solution/src/Vessel.java'];

const FERRY = {
  [TEXT]: `# Ferry

1. [task][Board, and count](testMethods[Ferry],boards(),Counts the seats)
Implement \`board(String)\`, and add getters.

@startuml
interface Vessel <<interface>> {
  {abstract} board(name: String): boolean
}
class Ferry {
  <color:testsColor(testAttributes[Ferry])>-seats: int</color>
  -names: List<String>
  +Ferry(int)
  <color:testsColor(boards())>+board(name: String): boolean</color>
  {static} +fare(km: int, rate: double): double
}
Vessel <|.. Ferry : implements
@enduml
`,
  [STARTER]: `public class Ferry {
  public static double fare(int km, double rate) { return 0; }
  public boolean board(String name) { return false; }
  /* Ferry ferry = new Ferry(2);
  ferry.board("Ann"); */
}
`,
  [VESSEL]: 'interface Vessel {\n  boolean board(String name);\n}\n',
  [SOLUTION]: `public class Ferry implements Vessel {
  private int seats;
  private final java.util.List<String> names = new java.util.ArrayList<>();
  public Ferry(int seats) { this.seats = seats; }
  public int getSeats() { return seats; }
  public boolean board(String name) { return hasRoom() && names.add(name); }
  public static double fare(int km, double rate) { return km * rate; }
  boolean hasRoom() { return names.size() < seats; }
  int size() { return names.size(); }
}
`,
  [TESTS]: `class FerryTest {
  @Test void boards() {
    var ferry = new Ferry(1);
    assertTrue(ferry.board("Ann"));
    assertEquals(0, List.of().size() + Ferry.fare(0, 1));
  }
  @Test @DisplayName("Counts the seats") void counts() { assertEquals(1, new Ferry(1).getSeats()); }
}
`,
  [ORACLE]: JSON.stringify(
    [
      {
        class: { name: 'Ferry' },
        attributes: [{ name: 'seats', modifiers: ['private'], type: 'int' }],
        methods: [
          { name: 'fare', modifiers: ['public', 'static'], parameters: ['double', 'int'], returnType: 'double' },
        ],
      },
    ],
    null,
    1,
  ),
};

const adds = (text) => ({ [TEXT]: ['@enduml', `@enduml\n\n${text}`] });
const asserts = (text) => ({ [TESTS]: ['assertTrue(ferry.board("Ann"))', `assertTrue(${text})`] });

test.for([
  ['as it is', {}],
  ['links by id', { [TEXT]: ['testMethods[Ferry],boards()', '<testid>7</testid>, <testid>8</testid>'] }],
  ['a link to a dynamic test that is named after a method', { [TEXT]: ['testMethods[Ferry]', 'testMethods[boards]'] }],
  ['links to single runs of a test', { [TEXT]: [',boards(),', ',boards(String, int)[1],boards[case0],'] }],
  [
    'links where test.json cannot be read',
    {
      [ORACLE]: ['[', '// Ours.\n['],
      [TESTS]: [
        'class FerryTest',
        'class A extends MethodTestProvider {}\nclass B extends AttributeTestProvider {}\nclass FerryTest',
      ],
    },
  ],
  [
    'a starter that leaves the class to the student',
    { [STARTER]: 'class Main { public static void main(String[] args) {} }' },
  ],
  ['parameters that are commented out', { [STARTER]: ['String name', '/* a name */'] }],
  ['other names of parameters', { [STARTER]: ['int km, double rate', 'int distance, double price'] }],
  ['a boxed type', { [STARTER]: ['boolean board', 'Boolean board'] }],
  [
    'an overload of the solution',
    { [SOLUTION]: ['  int size', '  boolean board(int a, int b) { return true; }\n  int size'] },
  ],
  [
    'a test.json that is data',
    { [ORACLE]: '{"cases": [1]}', [TESTS]: ['class FerryTest', 'class FerryTest /* testMethods testAttributes */'] },
  ],
  [
    'varargs',
    {
      [SOLUTION]: ['  int size', '  int sum(int... all) { return 0; }\n  int size'],
      ...adds('Write `int sum(int... all)`.'),
      ...asserts('ferry.sum(1, 2) > 0'),
    },
  ],
  ['a name for a type', adds('`fare(Km, Rate)` is cheap. `getSeats()` returns `long` rows.')],
  ['an excerpt without modifiers', adds('```java\ndouble fare(int km, double rate)\n```')],
  ['a format and a keyword', adds('Print `FerryName (Seats)`. Create an `abstract` class if you like.')],
])('passes: %s', async ([, edits]) => {
  expect(await compare(FERRY, edits)).toMatchObject({ summary: 'pass' });
});

test.for([
  [
    'fail name',
    'a class, whose members are then not missing',
    { [TEXT]: FERRY[TEXT].replace('class Ferry', 'class Boat').replace('+Ferry', '+Boat') },
  ],
  ['fail name', 'an attribute', { [TEXT]: ['-names', '-passengers'] }],
  ['fail name', 'test.json', { [ORACLE]: ['"fare"', '"price"'] }],
  ['warn name', 'code that the starter keeps in a comment', { [STARTER]: ['ferry.board', 'ferry.embark'] }],
  [
    'fail return-type',
    'a method and its override',
    { [SOLUTION]: ['boolean board', 'int board'], [VESSEL]: ['boolean', 'int'] },
  ],
  ['fail return-type', 'a code block', adds('```java\npublic static int fare(int km, double rate) {\n}\n```')],
  [
    'fail return-type',
    'Mermaid',
    adds('```mermaid\nclassDiagram\n  class Ferry {\n    +getSeats() List~String~\n  }\n```'),
  ],
  ['fail attribute-type', 'with its getter and constructor', { [SOLUTION]: ['int seats', 'long seats'] }],
  ['warn attribute-type', 'a related type', { [TEXT]: ['List<String>', 'ArrayList<String>'] }],
  ['fail method-parameters', 'inline code', { [TEXT]: ['`board(String)`', '`board(String, int)`'] }],
  [
    'fail method-parameters',
    'test.json with a strict order',
    { [ORACLE]: ['"returnType"', '"strictOrder": true, "returnType"'] },
  ],
  ['fail constructor-parameters', 'the diagram', { [TEXT]: ['Ferry(int)', 'Ferry(String)'] }],
  ['fail constructor-parameters', "the tests' call", { [TESTS]: ['new Ferry(1)', 'new Ferry(1, 2)'] }],
  ['fail visibility', 'the diagram', { [TEXT]: ['-names', '#names'] }],
  ['fail visibility', 'inline code', adds('Keep `private int getSeats()` short.')],
  ['fail visibility', 'a stub that the tests cannot call', { [STARTER]: ['public boolean', 'private boolean'] }],
  ['fail visibility', 'a stub that is not static', { [STARTER]: ['static ', ''] }],
  ['fail hidden-name', 'a method', asserts('ferry.hasRoom()')],
  ['fail hidden-name', "a method with a library's name", asserts('ferry.size() == 0')],
  ['fail hidden-name', 'by reflection', asserts('invokeMethod(ferry, "hasRoom")')],
  ['fail hidden-name', 'a getter that is not asked for', { [TEXT]: [', and add getters', ''] }],
  ['fail task-test', 'a method', { [TEXT]: [',boards(),', ',boarding(),'] }],
  ['fail task-test', 'a structural test', { [TEXT]: ['testAttributes[', 'testConstructors['] }],
  ['fail task-test', 'a dynamic test', { [TEXT]: ['testMethods[Ferry]', 'testMethods[boarding]'] }],
  ['fail task-test', 'after a lone bracket', { [TEXT]: [',boards(),', ',Counts [the seats,boarding(),'] }],
  ['warn task-test', 'a run of a method', { [TEXT]: [',boards(),', ',boarding[1],'] }],
  ['warn task-test', 'a display name', { [TEXT]: ['Counts the seats', 'Counts the cabins'] }],
])('%s: %s', async ([summary, , edits]) => {
  expect(await compare(FERRY, edits)).toMatchObject({ summary });
});

test('a member that the solution lacks is placed at its class', async () => {
  const { findings } = await compare(FERRY, { [TEXT]: ['-names', '-decks: short\n-names'] });
  expect(findings).toMatchObject([{ category: 'name', file: TEXT, line: 12, related: [{ file: SOLUTION, line: 1 }] }]);
});

test('one mismatch is one finding, with every part that shows it', async () => {
  const { findings } = await compare(FERRY, { [SOLUTION]: ['private int seats', 'public int seats'] });
  expect(findings).toEqual([
    {
      category: 'visibility',
      message: '`Ferry.seats` is private in the statement, but public in the solution.',
      file: TEXT,
      line: 11,
      end_line: 11,
      related: [
        { file: SOLUTION, line: 2, end_line: 2 },
        { file: ORACLE, line: 7, end_line: 13 },
      ],
    },
  ]);
});
