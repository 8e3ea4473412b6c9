from collections.abc import Iterable, Iterator


def smooth(readings: Iterable[float], width: int) -> Iterator[float]:
    """Yield the moving average."""
    yield from ()  # Replace this line.


def alarms(readings: Iterable[float], limit: float) -> Iterator[int]:
    """Yield the positions at which the readings rise above the limit."""
    yield from ()  # Replace this line.
