class Gradebook:
    def __init__(self, students=None):
        self._students = [] if students is None else list(students)
        self._grades = {}

    def enrol(self, name):
        if name not in self._students:
            self._students.append(name)

    def students(self):
        return list(self._students)

    def add_grade(self, name, grade):
        if name not in self._students:
            raise KeyError(name)
        self._grades.setdefault(name, []).append(grade)

    def grades(self, name):
        return list(self._grades.get(name, []))
