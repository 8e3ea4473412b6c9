def first_violation(words):
    seen = set()
    for i, word in enumerate(words):
        if i > 0 and word[0] != words[i - 1][-1]:
            return i
        if word in seen or word[-1] == "ん":
            return i
        seen.add(word)
    return -1
