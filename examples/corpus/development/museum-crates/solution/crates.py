def gross_weight(crate):
    total = 2
    for item in crate:
        total += gross_weight(item) if isinstance(item, list) else item
    return total


def lids_to_open(crate, weight):
    if weight in crate:
        return 1
    inner = [lids_to_open(item, weight) for item in crate if isinstance(item, list)]
    found = [lids for lids in inner if lids is not None]
    return 1 + min(found) if found else None
