def count_words(lyrics):
    # Write your code here.
    return {}
