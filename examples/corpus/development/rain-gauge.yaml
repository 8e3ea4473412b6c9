label: sound
case:
  brief: A C exercise on arrays and output parameters, using daily rainfall. It must be solved with loops, not recursion.
  language: c
  demands: {uses: [pointers, loops], forbids: [recursion], min_tests: 5}
overlays:
  - id: boundary-example-wrong
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The statement says that rain_level(10) returns 2, but it returns 1.
    edits:
      - file: statement.md
        replace: '`rain_level(10)` returns `1`'
        with: '`rain_level(10)` returns `2`'
  - id: levels-not-asserted
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The test of rain_level calls it and asserts nothing.
    edits:
      - file: tests/test_rain.c
        replace: |2
              TEST_ASSERT_EQUAL_INT(0, rain_level(0));
              TEST_ASSERT_EQUAL_INT(1, rain_level(1));
              TEST_ASSERT_EQUAL_INT(1, rain_level(10));
              TEST_ASSERT_EQUAL_INT(2, rain_level(11));
        with: |2
              rain_level(0);
              rain_level(10);
              rain_level(11);
  - id: statement-other-signature
    label: broken
    defect: inconsistent
    check: consistent
    note: The prototype of wettest_day in the statement has its parameters in another order than the header.
    edits:
      - file: statement.md
        replace: bool wettest_day(const int *rain, int days, int *day);
        with: bool wettest_day(int *day, const int *rain, int days);
  - id: backup-in-starter
    label: broken
    defect: leak
    check: no-leak
    note: The starter folder holds a backup copy of the solution.
    edits:
      - file: starter/rain.c.bak
        copy: solution/rain.c
  - id: starter-is-solution
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter is a copy of the solution.
    edits:
      - file: starter/rain.c
        copy: solution/rain.c
  - id: test-never-run
    label: broken
    defect: solution-fails
    check: solution-passes
    note: main leaves out one of the declared tests.
    edits:
      - file: tests/test_rain.c
        replace: |2
              RUN_TEST(test_no_dry_day_in_range);
        with: ''
  - id: recursive-solution
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief forbids recursion, and longest_dry_spell calls itself.
    edits:
      - file: solution/rain.c
        replace: |2
              int longest = 0;
              int current = 0;
              for (int i = 0; i < days; i++) {
                  current = rain[i] == 0 ? current + 1 : 0;
                  if (current > longest)
                      longest = current;
              }
              return longest;
        with: |2
              if (days <= 0)
                  return 0;
              int run = 0;
              while (run < days && rain[run] == 0)
                  run++;
              int later = longest_dry_spell(rain + 1, days - 1);
              return run > later ? run : later;
