def gross_weight(crate):
    """Return the weight of the crate and all that is in it."""
    raise NotImplementedError


def lids_to_open(crate, weight):
    """Return the number of lids above an object of this weight."""
    raise NotImplementedError
