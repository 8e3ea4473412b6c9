# yaml-language-server: $schema=../../schemas/dataset.json
id: three-problems
cases:
  - id: double
    brief: Write a Python function double(n) that returns twice its argument.
    language: python
    starter: "def double(n):\n"
    input_output: { fn_name: double, inputs: [[2], [-3], [0]], outputs: [4, -6, 0] }
  - id: longest
    brief: Write a Python function longest(words) that returns the longest word of a list, the first one on a tie.
    language: python
    starter: "def longest(words):\n"
    input_output: { fn_name: longest, inputs: [[[a, tree, of]], [[up, on]]], outputs: [tree, up] }
  - id: sum
    brief: Read two integers from one line of standard input, and print their sum.
    language: python
    input_output: { inputs: ["1 2\n", "-5 5\n"], outputs: ["3\n", "0\n"] }
