label: sound
case:
  brief: An exercise on interfaces and the strategy pattern, with tasks and a UML class diagram.
  language: java
  demands: {uses: [interfaces, classes], min_tests: 6}
overlays:
  - id: diagram-return-type
    label: broken
    defect: inconsistent
    check: consistent
    note: The diagram says that getBalance returns a double; the code returns an int.
    edits:
      - file: statement.md
        replace: '+getBalance(): int'
        with: '+getBalance(): double'
  - id: diagram-visibility
    label: broken
    defect: inconsistent
    check: consistent
    note: The diagram makes setTariff private; the code has it public and the tests call it.
    edits:
      - file: statement.md
        replace: +setTariff(
        with: -setTariff(
  - id: setter-unobserved
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: No ride follows the change of tariff, so an empty setTariff passes.
    edits:
      - file: tests/test/rental/RentalTest.java
        replace: |2-
                  account.ride(20);
                  assertEquals(650,
        with: '        assertEquals(150,'
  - id: todos-hold-the-code
    label: broken
    defect: leak
    check: no-leak
    note: The TODO comments of the starter spell out every line of the solution.
    edits:
      - file: starter/src/rental/MinuteTariff.java
        replace: // TODO Task 1
        with: '// TODO Task 1: return 100 + minutes * centsPerMinute;'
      - file: starter/src/rental/FlatTariff.java
        replace: // TODO Task 2
        with: |-
          // TODO Task 2:
                  // int overtime = Math.max(0, minutes - includedMinutes);
                  // return 500 + overtime * 20;
      - file: starter/src/rental/Account.java
        content: |
          package rental;

          public class Account {
              private Tariff tariff;
              private int balance;

              public Account(Tariff tariff) {
                  // TODO: this.tariff = tariff;
              }

              public void ride(int minutes) {
                  // TODO: balance += tariff.price(minutes);
              }

              public void setTariff(Tariff tariff) {
                  // TODO: this.tariff = tariff;
              }

              public int getBalance() {
                  // TODO: return balance;
                  return -1;
              }
          }
  - id: example-charges-every-minute
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example charges all 35 minutes and gives 1200; the solution gives 600.
    edits:
      - file: statement.md
        replace: returns `600`
        with: returns `1200`
  - id: solution-lacks-interface
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution tree leaves out the given interface, and does not compile.
    edits:
      - file: solution/src/rental/Tariff.java
        delete: true
  - id: students-create-a-class
    label: sound
    note: FlatTariff is not in the starter; the statement tells students to create it, and the diagram declares it.
    edits:
      - file: starter/src/rental/FlatTariff.java
        delete: true
      - file: statement.md
        replace: Implement `price(int)` in `FlatTariff`.
        with: Create the class `FlatTariff` as the diagram shows it, and implement `price(int)`.
