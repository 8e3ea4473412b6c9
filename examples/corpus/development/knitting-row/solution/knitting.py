def expand_row(text):
    row = ""
    for part in text.split(","):
        part = part.strip(" ").lower()
        letter, count = part[:1], part[1:] or "1"
        if letter not in ("k", "p"):
            raise ValueError(f"unknown stitch: {part}")
        if not count.isdigit():
            raise ValueError(f"bad count: {part}")
        row += letter * int(count)
    return row
