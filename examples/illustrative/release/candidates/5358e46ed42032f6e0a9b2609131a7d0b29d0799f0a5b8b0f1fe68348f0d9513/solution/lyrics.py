def count_words(lyrics):
    counts = {}
    for word in lyrics.lower().split():
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
    return counts
