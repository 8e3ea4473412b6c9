#!/bin/sh
# What it does depends on the case alone, and it is slow enough to be killed halfway.
request=$(cat)
field() { printf '%s' "$request" | sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }
say() { echo "{\"status\":\"$1\",\"usage\":{\"cost\":1}}"; exit; }
out=$(field output_dir) state=$(field state_dir) id=$(field attempt_id)

if [ "$(field operation)" = generate ]; then
  echo "$id" >> calls.log
  case $id in flaky.plain.1) [ -e "$state/was-down" ] || { touch "$state/was-down"; say infrastructure_error; } ;; esac
  touch "$state/job"
else
  [ -e "$state/job" ] || say stopped
fi

echo "Working on $id" >&2
mkdir -p "$out/starter" "$out/solution" "$out/tests"
echo '{ "title": "Doubling", "language": "javascript" }' > "$out/exercise.json"
echo "Write the function double(n) in double.js. It returns twice its argument. (${id%.*})" > "$out/statement.md"
echo 'export const double = (n) => 0;' > "$out/starter/double.js"
echo 'export const double = (n) => 2 * n;' > "$out/solution/double.js"
sleep 0.05
case $id in
  wrong.*) echo 'export const double = (n) => 3 * n;' > "$out/solution/double.js" ;;
  partial.*) say completed ;;
  declines.*) say abstained ;;
  crashes.plain.*) exit 1 ;;
  crashes.*) say failed ;;
esac
echo "import { double } from './double.js'; test('two', () => expect([2, 3, 5].map((n) => double(n))).toEqual([4, 6, 10]));" > "$out/tests/double.test.js"
say completed
