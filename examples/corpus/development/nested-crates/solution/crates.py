CRATE_WEIGHT = 2


def gross_weight(crate):
    total = CRATE_WEIGHT
    for item in crate:
        total += gross_weight(item) if isinstance(item, list) else item
    return total


def depth_of(crate, weight):
    if weight in crate:
        return 1
    depths = []
    for item in crate:
        if isinstance(item, list):
            inner = depth_of(item, weight)
            if inner is not None:
                depths.append(inner + 1)
    return min(depths, default=None)
