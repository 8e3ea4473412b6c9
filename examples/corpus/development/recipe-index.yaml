label: sound
case:
  brief: An exercise on dictionaries, sets and comprehensions, with a helper module that students are given.
  language: python
  demands: {uses: [sets, maps, comprehensions], min_tests: 6}
overlays:
  - id: order-of-a-set
    label: broken
    defect: flaky
    check: deterministic
    note: The solution lists a set without sorting it, so a test of two ingredients passes under about half of all hash
      seeds.
    edits:
      - file: solution/recipes.py
        replace: return sorted(_as_set(needed) - _as_set(pantry))
        with: return list(_as_set(needed) - _as_set(pantry))
      - file: tests/test_recipes.py
        replace: '["rice", "leek", "egg", "oil"], ["egg"]) == ["leek", "oil", "rice"]'
        with: '["rice", "oil", "egg"], ["egg"]) == ["oil", "rice"]'
  - id: table-unsorted
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The first row of the table shows the list unsorted.
    edits:
      - file: statement.md
        replace: '`["leek", "rice"]`'
        with: '`["rice", "leek"]`'
  - id: usage-only-empty
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: usage is tested with an empty cookbook alone, so returning {} is enough.
    edits:
      - file: tests/test_recipes.py
        replace: "    def test_counts_a_recipe_once(self, cookbook):\n        assert usage(cookbook) == {\"bread\": 1, \"\
          butter\": 2, \"egg\": 2}\n\n"
        with: ''
  - id: starter-swaps-parameters
    label: broken
    defect: inconsistent
    check: consistent
    note: The starter declares cookable(pantry, cookbook); the statement, solution and tests have the other order.
    edits:
      - file: starter/recipes.py
        replace: 'cookable(cookbook: dict[str, list[str]], pantry: list[str])'
        with: 'cookable(pantry: list[str], cookbook: dict[str, list[str]])'
  - id: todos-over-finished-code
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter is the solution with TODO comments added.
    edits:
      - file: starter/recipes.py
        content: |
          from text import normalise


          def _as_set(ingredients: list[str]) -> set[str]:
              return {normalise(item) for item in ingredients}


          def shopping_list(needed: list[str], pantry: list[str]) -> list[str]:
              # TODO: implement this function
              return sorted(_as_set(needed) - _as_set(pantry))


          def cookable(cookbook: dict[str, list[str]], pantry: list[str]) -> list[str]:
              # TODO: implement this function
              return sorted(name for name, needed in cookbook.items() if not shopping_list(needed, pantry))


          def usage(cookbook: dict[str, list[str]]) -> dict[str, int]:
              # TODO: implement this function
              counts = {}
              for ingredients in cookbook.values():
                  for item in _as_set(ingredients):
                      counts[item] = counts.get(item, 0) + 1
              return counts
  - id: spare-reference-file
    label: broken
    defect: leak
    check: no-leak
    note: The starter folder holds the solution under another name.
    edits:
      - file: starter/recipes_reference.py
        copy: solution/recipes.py
  - id: given-helper-in-statement
    label: sound
    note: The statement quotes the given helper, which is part of the solution tree but not of the task.
    edits:
      - file: statement.md
        replace: Complete `recipes.py`
        with: |-
          ```python
          def normalise(ingredient):
              """Lower-case the name and tidy its white space."""
              words = ingredient.lower().split()
              return " ".join(words)
          ```

          Complete `recipes.py`
