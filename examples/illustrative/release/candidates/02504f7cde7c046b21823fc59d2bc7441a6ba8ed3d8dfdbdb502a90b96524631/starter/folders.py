def total_size(folder):
    raise NotImplementedError


def largest_file(folder):
    raise NotImplementedError
