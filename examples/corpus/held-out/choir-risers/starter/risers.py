def arrange(singers, width=4):
    """Return the rows of names, front row first."""
    raise NotImplementedError
