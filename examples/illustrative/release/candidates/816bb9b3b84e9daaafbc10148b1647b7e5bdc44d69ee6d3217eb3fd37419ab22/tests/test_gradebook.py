import pytest
from gradebook import Gradebook


def test_new_book_is_empty():
    Gradebook().enrol("Ada")
    assert Gradebook().students() == []


def test_same_class_list():
    names = ["Ada"]
    a, b = Gradebook(names), Gradebook(names)
    a.enrol("Bob")
    assert b.students() == ["Ada"]


def test_grades_are_separate():
    a, b = Gradebook(["Cy"]), Gradebook(["Cy"])
    a.add_grade("Cy", 80)
    assert b.grades("Cy") == []
    assert a.grades("Cy") == [80]


def test_changing_results():
    book = Gradebook(["Di"])
    book.add_grade("Di", 90)
    book.add_grade("Di", 60)
    book.grades("Di").pop()
    book.students().clear()
    assert book.grades("Di") == [90, 60]
    assert book.students() == ["Di"]


def test_enrol():
    book = Gradebook(["Zoe"])
    book.enrol("Ed")
    book.enrol("Zoe")
    assert book.students() == ["Zoe", "Ed"]


def test_not_enrolled():
    with pytest.raises(KeyError):
        Gradebook().add_grade("Flo", 50)
