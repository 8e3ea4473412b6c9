def arrange(singers, width=4):
    if width < 1:
        raise ValueError("width must be at least 1")
    ordered = sorted(singers, key=lambda singer: singer[1])
    names = [name for name, _ in ordered]
    rows = []
    for start in range(0, len(names), width):
        row = names[start:start + width]
        rows.append(row)
    return rows
