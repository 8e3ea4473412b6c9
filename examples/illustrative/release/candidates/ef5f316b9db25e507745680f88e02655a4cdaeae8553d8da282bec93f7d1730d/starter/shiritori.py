def first_violation(words):
    # ここに書いてください
    raise NotImplementedError
