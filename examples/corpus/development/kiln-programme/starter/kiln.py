def firing_minutes(segments):
    """Return the length of the programme in minutes."""
    raise NotImplementedError
