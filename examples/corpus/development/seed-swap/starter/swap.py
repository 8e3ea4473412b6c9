def find_givers(offers, gardener, wishes):
    """Return who can give each wished-for variety."""
    raise NotImplementedError
