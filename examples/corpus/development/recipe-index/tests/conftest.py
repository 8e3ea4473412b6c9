import pytest


@pytest.fixture
def cookbook():
    return {
        "toast": ["bread", "Butter"],
        "omelette": ["egg", "butter", "Egg"],
        "boiled egg": ["egg"],
    }
