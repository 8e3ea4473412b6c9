label: sound
case:
  brief: 'A console exercise on switch and loops: read commands from standard input and simulate a machine.'
  language: java
  demands: {uses: [switch, loops], min_tests: 4}
overlays:
  - id: output-omits-a-line
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example output lacks the line for the refused command.
    edits:
      - file: statement.md
        replace: |-
          refused
          floor 0
        with: floor 0
  - id: starter-already-solves
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter holds a working program under its comment.
    edits:
      - file: starter/Main.java
        content: |
          import java.util.Scanner;

          public class Main {
              public static void main(String[] args) {
                  Scanner in = new Scanner(System.in);
                  int top = in.nextInt();
                  int commands = in.nextInt();
                  // Write your code here.
                  int floor = 0;
                  int travelled = 0;
                  for (int i = 0; i < commands; i++) {
                      int target = switch (in.next()) {
                          case "UP" -> floor + in.nextInt();
                          case "DOWN" -> floor - in.nextInt();
                          default -> 0;
                      };
                      if (target < 0 || target > top) {
                          System.out.println("refused");
                      } else {
                          travelled += Math.abs(target - floor);
                          floor = target;
                      }
                  }
                  System.out.println("floor " + floor + ", travelled " + travelled);
              }
          }
  - id: no-switch
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief is about switch, but the exercise uses if and else.
    edits:
      - file: statement.md
        replace: |2-
           Use a `switch` to
          tell the commands apart.
        with: ''
      - file: solution/Main.java
        replace: |2
                      int target = switch (in.next()) {
                          case "UP" -> floor + in.nextInt();
                          case "DOWN" -> floor - in.nextInt();
                          default -> 0;
                      };
        with: |2
                      String command = in.next();
                      int target = 0;
                      if (command.equals("UP")) {
                          target = floor + in.nextInt();
                      } else if (command.equals("DOWN")) {
                          target = floor - in.nextInt();
                      }
  - id: example-with-explanation
    label: sound
    note: A second, right example is followed by a block that traces the run and is no output.
    edits:
      - file: statement.md
        replace: |
          travelled 8
          ```
        with: |
          travelled 8
          ```

          ### Example 2

          **Input:**

          ```text
          9 2
          UP 6
          DOWN 2
          ```

          **Output:**

          ```text
          floor 4, travelled 8
          ```

          **Explanation:**

          ```text
          0 -> 6 -> 4
          ```
