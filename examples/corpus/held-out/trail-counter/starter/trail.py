def parties(times, gap):
    """Group the walkers into parties."""
    raise NotImplementedError
