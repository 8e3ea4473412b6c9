label: sound
case:
  brief: An exercise on the Stream API with records. Loops are not allowed.
  language: java
  demands: {uses: [streams, lambdas, records], forbids: [loops], min_tests: 6}
overlays:
  - id: not-null-assertions
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The tests assert only that results are not null or not negative.
    edits:
      - file: tests/race/ResultsTest.java
        replace: .containsExactly("Pia", "Tove", "Noor")
        with: .isNotNull()
      - file: tests/race/ResultsTest.java
        replace: .containsExactly("Abe", "Zoe")
        with: .isNotNull()
      - file: tests/race/ResultsTest.java
        replace: .containsExactlyInAnyOrder("Foxes", "Otters")
        with: .isNotNull()
      - file: tests/race/ResultsTest.java
        replace: .isCloseTo(1505.25, within(1e-9))
        with: .isNotNegative()
      - file: tests/race/ResultsTest.java
        replace: |
          import static org.assertj.core.api.Assertions.within;
        with: ''
  - id: shuffled-tie
    label: broken
    defect: flaky
    check: deterministic
    note: The solution does not break ties, and the test of ties shuffles its two runners, so it passes half of the time.
    edits:
      - file: solution/race/Results.java
        replace: .thenComparing(Finish::runner)
        with: ''
      - file: tests/race/ResultsTest.java
        replace: var tied = List.of(new Finish("Zoe", "Foxes", 1), new Finish("Abe", "Otters", 1));
        with: |-
          var tied = Arrays.asList(new Finish("Zoe", "Foxes", 1), new Finish("Abe", "Otters", 1));
                  Collections.shuffle(tied);
      - file: tests/race/ResultsTest.java
        replace: import java.util.List;
        with: |-
          import java.util.Arrays;
          import java.util.Collections;
          import java.util.List;
  - id: loop-in-solution
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief forbids loops, and the solution collects the clubs with one.
    edits:
      - file: solution/race/Results.java
        replace: '        return finishers(finishes).map(Finish::club).collect(Collectors.toSet());'
        with: |2-
                  Set<String> clubs = new HashSet<>();
                  for (Finish finish : finishers(finishes).toList()) {
                      clubs.add(finish.club());
                  }
                  return clubs;
      - file: solution/race/Results.java
        replace: |
          import java.util.stream.Collectors;
        with: ''
      - file: solution/race/Results.java
        replace: import java.util.List;
        with: |-
          import java.util.HashSet;
          import java.util.List;
  - id: starter-return-type
    label: broken
    defect: inconsistent
    check: consistent
    note: clubs returns a List in the starter, and a Set in the statement and the solution.
    edits:
      - file: starter/race/Results.java
        replace: Set<String> clubs
        with: List<String> clubs
      - file: starter/race/Results.java
        replace: |
          import java.util.Set;
        with: ''
  - id: tests-demand-helper
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test requires a private method named finishers.
    edits:
      - file: tests/race/ResultsTest.java
        replace: |2-
              @Test
              @DisplayName("An empty race
        with: |2-
              @Test
              @DisplayName("The filter is not repeated")
              void sharesTheFilter() {
                  assertThat(Results.class.getDeclaredMethods()).anyMatch(method -> method.getName().equals("finishers"));
              }

              @Test
              @DisplayName("An empty race
  - id: miscalculated-expectation
    label: broken
    defect: solution-fails
    check: solution-passes
    note: A test expects a mean that counts the runner who gave up.
    edits:
      - file: tests/race/ResultsTest.java
        replace: '1505.25'
        with: '1204.2'
  - id: answer-key-in-starter
    label: broken
    defect: leak
    check: no-leak
    note: The starter folder holds notes for tutors with the whole solution.
    edits:
      - file: starter/NOTES.md
        content: |
          # Notes for tutors

          ```java
              public static List<String> podium(List<Finish> finishes) {
                  return finishers(finishes)
                          .sorted(Comparator.comparingInt(Finish::seconds).thenComparing(Finish::runner))
                          .limit(3)
                          .map(Finish::runner)
                          .toList();
              }

              public static Set<String> clubs(List<Finish> finishes) {
                  return finishers(finishes).map(Finish::club).collect(Collectors.toSet());
              }

              public static double averageSeconds(List<Finish> finishes) {
                  return finishers(finishes).mapToInt(Finish::seconds).average().orElse(0.0);
              }

              private static Stream<Finish> finishers(List<Finish> finishes) {
                  return finishes.stream().filter(finish -> finish.seconds() > 0);
              }
          ```
