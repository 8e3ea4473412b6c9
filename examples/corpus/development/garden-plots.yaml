label: sound
case:
  brief: A C exercise on structs that reads from standard input.
  language: c
  demands: {uses: [structs], min_tests: 4}
overlays:
  - id: example-ignores-tie-rule
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example output names the first of two equal plots, not the one with the shorter fence.
    edits:
      - file: statement.md
        replace: 'Birch: area 36, fence 24'
        with: 'Aster: area 36, fence 40'
  - id: answer-half-fence
    label: broken
    defect: solution-fails
    check: solution-passes
    note: One answer file gives half of the fence.
    edits:
      - file: tests/last.ans
        replace: '2002'
        with: '1001'
  - id: solution-under-if-0
    label: broken
    defect: leak
    check: no-leak
    note: 'The starter holds the whole solution between #if 0 and #endif.'
    edits:
      - file: starter/main.c
        replace: |2
              return 0;
          }
        with: |2
              return 0;
          }

          #if 0
          struct plot {
              char name[16];
              int width;
              int length;
          };

          static int area(struct plot p)
          {
              return p.width * p.length;
          }

          static int fence(struct plot p)
          {
              return 2 * (p.width + p.length);
          }

          int main(void)
          {
              int count;
              scanf("%d", &count);
              if (count == 0) {
                  puts("no plots");
                  return 0;
              }
              struct plot best = {0};
              for (int i = 0; i < count; i++) {
                  struct plot next;
                  scanf("%15s %d %d", next.name, &next.width, &next.length);
                  if (area(next) > area(best) || (area(next) == area(best) && fence(next) < fence(best)))
                      best = next;
              }
              printf("%s: area %d, fence %d\n", best.name, area(best), fence(best));
              return 0;
          }
          #endif
