def course_order(prereqs):
    raise NotImplementedError
