import sys

weights = {}
skipped = 0
for line in sys.stdin:
    fields = line.split()
    if len(fields) != 2 or not fields[1].isdigit():
        skipped += 1
        continue
    weights.setdefault(fields[0], []).append(int(fields[1]))

for name in sorted(weights):
    change = weights[name][-1] - weights[name][0]
    print(name, f"{change:+}" if change else "0")
print(f"skipped: {skipped}")
