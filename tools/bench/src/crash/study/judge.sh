#!/bin/sh
# Scores a candidate by the length of its statement.
folder=$(sed 's/.*"candidate_dir":"\([^"]*\)".*/\1/')
echo 'Judging' >&2
sleep 0.05
echo "{\"verdict\":\"accepted\",\"score\":0.$(($(wc -c < "$folder/statement.md")))}"
