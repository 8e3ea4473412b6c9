def next_number(n):
    if n % 2 == 0:
        return n // 2
    return 3 * n + 1


def steps(n):
    count = 0
    while n != 1:
        n = next_number(n)
        count += 1
    return count


def peak(n):
    highest = n
    while n != 1:
        n = next_number(n)
        highest = max(highest, n)
    return highest
