def postage(grams: int) -> int:
    raise NotImplementedError
