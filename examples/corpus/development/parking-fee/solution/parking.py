def started_hours(minutes):
    """Return the number of started hours."""
    if minutes < 0:
        raise ValueError("minutes must not be negative")
    return (minutes + 59) // 60


def parking_fee(minutes, weekend=False):
    """Return the fee in cents."""
    hours = started_hours(minutes)
    if minutes <= 15:
        return 0
    rate = 100 if weekend else 250
    return min(hours * rate, 1800)
