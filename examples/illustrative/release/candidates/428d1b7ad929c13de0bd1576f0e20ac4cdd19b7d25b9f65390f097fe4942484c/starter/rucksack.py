def pack(items, capacity):
    raise NotImplementedError
