def expand_row(text):
    """Return the row with one letter for each stitch."""
    raise NotImplementedError
