label: sound
case:
  brief: A C exercise on loops over arrays passed by pointer, without recursion.
  language: c
  demands:
    uses:
      - loops
      - pointers
    forbids:
      - recursion
overlays:
  - id: test-never-run
    label: broken
    defect: solution-fails
    check: solution-passes
    note: A declared test is missing from main, and goes unreported.
    edits:
      - file: tests/test_audio.c
        replace: "    RUN_TEST(test_no_samples);\n"
        with: ''
  - id: bugs-not-planted
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The statement asks to fix the bugs of the starter, which has none.
    edits:
      - file: statement.md
        replace: Implement in `audio.c` the functions that `audio.h` declares.
        with: The two functions in `audio.c` have bugs. Fix them.
      - file: starter/audio.c
        content: |
          #include "audio.h"

          /* FIXME: something is wrong here */
          int clip(int *samples, int count, int limit) {
              int n = 0;
              for (int *p = samples; p != samples + count; p++) {
                  int old = *p;
                  *p = old > limit ? limit : old < -limit ? -limit : old;
                  n += *p != old;
              }
              return n;
          }

          /* FIXME: and here */
          int peak(const int *samples, int count) {
              int best = 0;
              while (count--) {
                  int size = samples[count] < 0 ? -samples[count] : samples[count];
                  best = size > best ? size : best;
              }
              return best;
          }
  - id: peak-only-of-nothing
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: peak is tested only with no samples, so returning 0 passes.
    edits:
      - file: tests/test_audio.c
        replace: |+
          void test_peak_is_absolute(void) {
              int wave[] = {3, -9, 5, 12};
              TEST_ASSERT_EQUAL_INT(3, peak(wave, 1));
              TEST_ASSERT_EQUAL_INT(9, peak(wave, 3));
              TEST_ASSERT_EQUAL_INT(12, peak(wave, 4));
          }

        with: ''
      - file: tests/test_audio.c
        replace: "    RUN_TEST(test_peak_is_absolute);\n"
        with: ''
  - id: limit-before-count
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement declares clip with limit before count, unlike the header, the solution and the tests.
    edits:
      - file: statement.md
        replace: int count, int limit)
        with: int limit, int count)
  - id: recursive-peak
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case forbids recursion, and the solution finds the peak recursively.
    edits:
      - file: solution/audio.c
        replace: |2
              int loudest = 0;
              for (int i = 0; i < count; i++) {
                  if (abs(samples[i]) > loudest) {
                      loudest = abs(samples[i]);
                  }
              }
              return loudest;
          }
        with: |2
              if (count == 0) {
                  return 0;
              }
              int rest = peak(samples + 1, count - 1);
              return abs(samples[0]) > rest ? abs(samples[0]) : rest;
          }
