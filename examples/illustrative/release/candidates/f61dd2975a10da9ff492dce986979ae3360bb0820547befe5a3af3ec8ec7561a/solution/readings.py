from collections import deque


def moving_average(readings, window):
    if window < 1:
        raise ValueError("window must be positive")
    recent = deque(maxlen=window)
    for reading in readings:
        recent.append(reading)
        if len(recent) == window:
            yield sum(recent) / window


def drop_repeats(readings):
    previous = object()
    for reading in readings:
        if reading != previous:
            yield reading
        previous = reading
