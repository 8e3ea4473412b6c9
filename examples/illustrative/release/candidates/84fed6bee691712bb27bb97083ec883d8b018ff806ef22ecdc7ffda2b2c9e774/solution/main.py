import sys


def take_line(words, room):
    """Remove the words of one line from the front of words, and return them."""
    line = []
    while words:
        word = words[0]
        if len(word) <= room:
            line.append(words.pop(0))
            room -= len(word) + 1
            continue
        end = word.rfind("-", 0, max(room, 0)) + 1
        if end:
            line.append(word[:end])
            words[0] = word[end:]
        elif not line:
            line.append(word[:room - 1] + "-")
            words[0] = word[room - 1:]
        break
    return line


def stretch(line, room, odd):
    gaps = len(line) - 1
    each, extra = divmod(room - len("".join(line)), gaps)
    text = line[0]
    for i in range(gaps):
        wider = i < extra if odd else i >= gaps - extra
        text += " " * (each + wider) + line[i + 1]
    return text


def main():
    width = int(sys.stdin.readline())
    paragraphs = [[]]
    for row in sys.stdin:
        if row.strip():
            paragraphs[-1].extend(row.split())
        elif paragraphs[-1]:
            paragraphs.append([])
    indent = ""
    for index, words in enumerate(p for p in paragraphs if p):
        if index:
            print()
            indent = "   "
        odd = True
        while words:
            room = width - len(indent)
            line = take_line(words, room)
            if words and len(line) > 1:
                print(indent + stretch(line, room, odd))
            else:
                print(indent + " ".join(line))
            indent = ""
            odd = not odd


main()
