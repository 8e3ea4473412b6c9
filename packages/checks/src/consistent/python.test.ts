import { expect, test } from 'vitest';
import { compare } from './fixtures/compare.ts';

const [TEXT, STARTER, SOLUTION, TESTS] = [
  'statement.md',
  'starter/shelf.py',
  'solution/shelf.py',
  'tests/test_shelf.py',
];
const SIGNATURE = 'Write `count_books(titles: list[str], prefix: str = "") -> int` in `shelf.py`.';

const SHELF = {
  [TEXT]: `# Shelf

${SIGNATURE}

The class \`Shelf(width)\` holds books. \`put(title)\` raises \`ValueError\` when there is no room, and the
attribute \`titles\` lists them.
`,
  [STARTER]: `def count_books(titles, prefix=""):
    pass


class Shelf:
    def __init__(self, width):
        pass

    def put(self, title):
        pass
`,
  [SOLUTION]: `def count_books(titles: list[str], prefix: str = "") -> int:
    return sum(_starts(title, prefix) for title in titles)


def _starts(title, prefix):
    return title.startswith(prefix)


class Shelf:
    def __init__(self, width):
        self.width, self.titles = width, []

    def put(self, title):
        if self.is_full():
            raise ValueError(title)
        self.titles.append(title)

    def is_full(self):
        return len(self.titles) == self.width

    def append(self, title):
        self.put(title)

    def report(self):
        return {"free_slots": self.width - len(self.titles)}
`,
  [TESTS]: `import pytest
from shelf import Shelf, count_books


def test_count():
    titles = []
    titles.append("Emma")
    assert count_books(titles) == count_books(titles, prefix="E") == 1


def test_put():
    shelf = Shelf(0)
    with pytest.raises(ValueError):
        shelf.put("Emma")
    assert shelf.titles == []
`,
};

const says = (text) => ({ [TEXT]: [SIGNATURE, text] });
const adds = (text) => says(`${SIGNATURE}\n\n${text}`);
const asserts = (text) => ({ [TESTS]: ['assert shelf.titles == []', `assert ${text}`] });

test.for([
  ['as it is', {}],
  ['an empty starter', { [STARTER]: '' }],
  ['placeholders in a stub', { [STARTER]: ['titles, prefix=""', '*args, **kwargs'] }],
  ['another name for a positional parameter', { [STARTER]: ['self, title', 'self, book'] }],
  [
    'a helper of the starter that the solution drops',
    { [STARTER]: ['class Shelf', 'def shout(text):\n    pass\nclass Shelf'] },
  ],
  [
    'an optional parameter that only the solution has',
    { [SOLUTION]: ['def put(self, title)', 'def put(self, title, check=True)'] },
  ],
  ['names of the library', adds('Use `len(titles)`, `str.startswith(prefix)`, `collections.Counter` or `sorted()`.')],
  ['a suggested helper', adds('You may write a function `matches(title)`.')],
  [
    'an example of something else',
    adds('A class looks like this:\n\n```python\nclass Dog:\n    def bark(self, times):\n        pass\n```'),
  ],
  [
    'other spellings of a type',
    says('Write `count_books(titles: typing.List[str], prefix: Optional[str] = None) -> int`.'),
  ],
  [
    'results in words',
    adds('| Method | Returns |\n|-|-|\n| `count_books` | Total |\n\n`count_books(titles) -> How many`'),
  ],
  [
    'a file and a technique',
    says('Complete `shelf.py`. Implement `Bisection`. Write `count_books(titles)`, which takes a `prefix` too.'),
  ],
  ['a call with a keyword', adds('`count_books(titles, prefix="E")` is 1, and `count_books()` is pure.')],
  [
    'a name that a comment of the starter gives',
    { ...asserts('shelf.is_full()'), [STARTER]: ['class Shelf:', 'class Shelf:  # add is_full'] },
  ],
])('passes: %s', async ([, edits]) => {
  expect(await compare(SHELF, edits)).toMatchObject({ summary: 'pass' });
});

test.for([
  ['fail name', 'an order', says('Write `book_count(titles, prefix)`.')],
  ['fail name', 'an order with an unlike name', says('Implement a function called `tally`.')],
  ['fail name', 'a heading', says('## Task 1: `tally(titles, prefix)`')],
  [
    'fail name',
    'a signature and its example',
    says('`tally(names, start)` counts.\n\n```python\n>>> tally([], "")\n0\n```'),
  ],
  ['fail name', 'placeholders', says('1. Define the `tally(<titles>)` function, without loops.')],
  ['fail name', 'a code block', says('```python\ndef countBooks(titles, prefix=""):\n    ...\n```')],
  ['fail name', 'an example alone', says('Count them: `books_count(["Emma"])` gives 1.')],
  ['warn name', 'a slip beside the right name', adds('Mind that `count_book` is fast.')],
  ['warn name', 'a function that nothing has', adds('Write `shuffle(deck)` too.')],
  ['fail name', 'the starter', { [STARTER]: ['def put', 'def insert'] }],
  ['fail name', 'the tests', { [TESTS]: ['count_books', 'books_count'] }],
  [
    'fail name',
    "the starter's file",
    { [STARTER]: null, 'starter/shelves.py': SHELF[STARTER], [TEXT]: [' in `shelf.py`', ''] },
  ],
  ['fail name', 'the exception', { [TEXT]: ['ValueError', 'OverflowError'] }],
  ['fail return-type', 'a signature', { [TEXT]: ['-> int', '-> list[str]'] }],
  ['fail return-type', 'a sentence', says('`count_books` returns a `bool`.')],
  [
    'fail return-type',
    'a table',
    says('| Function | Parameters | Returns |\n|-|-|-|\n| `count_books` | `titles, prefix` | `float` |'),
  ],
  ['fail return-type', 'the starter', { [STARTER]: ['prefix=""):', 'prefix="") -> str:'] }],
  [
    'fail return-type',
    'statement and starter alone',
    { [SOLUTION]: [' -> int', ''], [STARTER]: ['prefix=""):', 'prefix="") -> str:'] },
  ],
  ['fail method-parameters', 'their order', says('Write `count_books(prefix, titles)`.')],
  ['fail method-parameters', 'a default', { [TEXT]: ['= ""', '= "A"'] }],
  ['fail method-parameters', 'a keyword that the tests use', { [STARTER]: ['prefix=', 'start='] }],
  ['pass', 'a default that the statement gives', { [STARTER]: ['prefix=""', 'prefix'] }],
  [
    'pass',
    'a default that a sentence gives',
    { [STARTER]: ['prefix=""', 'prefix'], [TEXT]: [SIGNATURE, "Write `count_books`. `prefix` is `''` by default."] },
  ],
  ['fail method-parameters', 'one too few', { [STARTER]: [', prefix=""', ''] }],
  ['warn method-parameters', 'a stub without any', { [STARTER]: ['self, title', 'self'] }],
  [
    'fail method-parameters',
    'a method for an attribute',
    { [STARTER]: ['def put', 'def titles(self): pass\n    def put'] },
  ],
  ['fail constructor-parameters', 'one too many', { [TEXT]: ['Shelf(width)', 'Shelf(width, height)'] }],
  ['fail hidden-name', 'a method', asserts('shelf.is_full()')],
  ['fail hidden-name', "a fixture's method", asserts('True\ndef test_more(stocked):\n    assert stocked.is_full()')],
  [
    'fail hidden-name',
    'a private helper',
    { [TESTS]: ['import pytest', 'import pytest, shelf as module\nmodule._starts("a", "b")'] },
  ],
  ['fail hidden-name', 'an exception', { [TEXT]: ['raises `ValueError`', 'refuses'] }],
  ['fail hidden-name', 'a keyword', { ...says('Write `count_books`.'), [STARTER]: '' }],
  [
    'fail hidden-name',
    'the key of a result',
    { ...adds('Add `report()`.'), ...asserts('shelf.report()["free_slots"] == 0') },
  ],
  ['warn hidden-name', 'a plain word', { ...adds('A report is nice.'), ...asserts('shelf.report()') }],
])('%s: %s', async ([summary, , edits]) => {
  expect(await compare(SHELF, edits)).toMatchObject({ summary });
});

test('a finding has both places, and the hidden name that follows from it is not another', async () => {
  const { findings } = await compare(SHELF, { [TEXT]: ['count_books', 'book_count'], [STARTER]: '' });
  expect(findings).toEqual([
    {
      category: 'name',
      message: '`count_books` in the solution is called `book_count` in the statement.',
      file: TEXT,
      line: 3,
      end_line: 3,
      related: [
        { file: SOLUTION, line: 1, end_line: 1 },
        { file: TESTS, line: 2, end_line: 2 },
      ],
    },
  ]);
});

test('a solution with a syntax error is still compared', async () => {
  const edits = {
    [SOLUTION]: ['return title.startswith(prefix)', 'return title +* prefix'],
    [TEXT]: ['-> int', '-> str'],
  };
  expect(await compare(SHELF, edits)).toMatchObject({ summary: 'fail return-type' });
});
