# yaml-language-server: $schema=../../schemas/corpus.json
id: exgen-corpus
title: Sound exercises and single-defect variants of them
labels: model-labelled

# The kinds of defect:
#   incomplete          A part is missing, or the statement states no task
#   solution-fails      The solution does not build, or does not pass every test
#   starter-passes      The starter passes every test
#   leak                The starter or the statement gives the solution away
#   flaky               The results depend on chance, time or the order of the tests
#   weak-tests          Wrong programs pass the tests
#   brittle-tests       Right programs fail the tests
#   wrong-example       An example in the statement is wrong
#   inconsistent        Statement, starter, solution and tests disagree
#   untested-promise    No test holds a program to a rule of the statement
#   unstated-demand     A test demands what the statement does not say
#   off-brief           The exercise does not meet its case
#   solution-breaks-statement, statement-contradicts-tests
#                       The solution passes its tests, and does not do what the statement says
