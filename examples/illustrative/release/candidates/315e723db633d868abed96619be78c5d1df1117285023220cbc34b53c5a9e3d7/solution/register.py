def names(register):
    return [name for name, _ in register]


def passed(register, minimum):
    return [name for name, mark in register if mark >= minimum]


def initials(register):
    return {name[0].upper() for name, _ in register}


def marks_by_name(register):
    return {name: mark for name, mark in register}
