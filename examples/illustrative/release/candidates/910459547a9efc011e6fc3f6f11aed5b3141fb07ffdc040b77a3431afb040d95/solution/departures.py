def first_at_or_after(times, t):
    size = len(times)
    low, high = 0, size - 1
    found = size
    while low <= high:
        mid = (low + high) // 2
        if times[mid] >= t:
            found = mid
            high = mid - 1
        else:
            low = mid + 1
    return found


def last_at_or_before(times, t):
    low, high = 0, len(times) - 1
    found = -1
    while low <= high:
        mid = (low + high) // 2
        if times[mid] > t:
            high = mid - 1
        elif times[mid] == t:
            found = mid
            low = mid + 1
        else:
            found = mid
            low = mid + 1
    return found


def count_between(times, start, end):
    if start > end:
        return 0
    return last_at_or_before(times, end) - first_at_or_after(times, start) + 1


def nearest(times, t):
    before = last_at_or_before(times, t)
    after = first_at_or_after(times, t)
    if before == -1:
        return times[after]
    if after == len(times):
        return times[before]
    if t - times[before] <= times[after] - t:
        return times[before]
    return times[after]
