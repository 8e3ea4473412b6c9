from collections import deque
from collections.abc import Iterable, Iterator


def smooth(readings: Iterable[float], width: int) -> Iterator[float]:
    """Yield the moving average."""
    window = deque(maxlen=width)
    for reading in readings:
        window.append(reading)
        if len(window) == width:
            yield sum(window) / width


def alarms(readings: Iterable[float], limit: float) -> Iterator[int]:
    """Yield the positions at which the readings rise above the limit."""
    was_above = False
    for position, reading in enumerate(readings):
        is_above = reading > limit
        if is_above and not was_above:
            yield position
        was_above = is_above
