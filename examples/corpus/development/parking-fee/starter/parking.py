def started_hours(minutes):
    """Return the number of started hours."""
    # TODO: your code here
    pass


def parking_fee(minutes, weekend=False):
    """Return the fee in cents."""
    # TODO: your code here
    pass
