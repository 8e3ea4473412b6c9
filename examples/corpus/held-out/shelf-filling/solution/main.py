def main():
    _, width = map(int, input().split())
    books = [int(word) for word in input().split()]
    free = [width]
    for book in books:
        if book > free[-1]:
            free.append(width)
        free[-1] -= book
    print(len(free))
    print(max(free))


if __name__ == "__main__":
    main()
