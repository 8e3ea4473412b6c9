class Gradebook:
    _grades = {}

    def __init__(self, students=[]):
        self._students = students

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
        return self._grades.get(name, [])
