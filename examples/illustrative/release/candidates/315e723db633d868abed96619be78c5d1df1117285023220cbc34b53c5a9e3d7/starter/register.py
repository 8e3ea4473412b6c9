def names(register):
    result = []
    for name, _ in register:
        result.append(name)
    return result


def passed(register, minimum):
    result = []
    for name, mark in register:
        if mark >= minimum:
            result.append(name)
    return result


def initials(register):
    result = set()
    for name, _ in register:
        result.add(name[0].upper())
    return result


def marks_by_name(register):
    result = {}
    i = 0
    while i < len(register):
        name, mark = register[i]
        result[name] = mark
        i += 1
    return result
