def water(node, litres):
    """Return the litres that each field receives."""
    raise NotImplementedError
