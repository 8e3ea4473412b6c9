def pack(items, capacity):
    best = [[0] * (capacity + 1)]
    for weight, value in items:
        previous = best[-1]
        row = previous[:]
        for room in range(weight, capacity + 1):
            row[room] = max(previous[room], previous[room - weight] + value)
        best.append(row)
    chosen = []
    room = capacity
    for i in reversed(range(len(items))):
        if best[i + 1][room] != best[i][room]:
            chosen.append(i)
            room -= items[i][0]
    return best[-1][capacity], sorted(chosen)
