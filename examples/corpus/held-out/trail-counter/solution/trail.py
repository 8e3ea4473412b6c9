def parties(times, gap):
    start = previous = None
    size = 0
    for time in times:
        if size and time < previous:
            raise ValueError("times must not go back")
        if size and time - previous > gap:
            yield (start, size)
            size = 0
        if size == 0:
            start = time
        size += 1
        previous = time
    if size:
        yield start, size
