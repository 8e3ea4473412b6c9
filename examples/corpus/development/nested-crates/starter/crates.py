CRATE_WEIGHT = 2


def gross_weight(crate):
    raise NotImplementedError("gross_weight")


def depth_of(crate, weight):
    raise NotImplementedError("depth_of")
