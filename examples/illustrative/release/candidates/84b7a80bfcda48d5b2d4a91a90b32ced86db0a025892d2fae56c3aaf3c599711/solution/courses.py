def course_order(prereqs):
    order, started, done = [], set(), set()

    def visit(course):
        if course in done:
            return
        if course in started:
            raise ValueError("cycle")
        started.add(course)
        for need in prereqs.get(course, []):
            visit(need)
        done.add(course)
        order.append(course)

    for course in prereqs:
        visit(course)
    return order
