def moving_average(readings, window):
    raise NotImplementedError


def drop_repeats(readings):
    raise NotImplementedError
