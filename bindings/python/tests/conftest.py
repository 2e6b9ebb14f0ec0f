from pathlib import Path

import pytest
from craftdex import Book


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parents[3] / "tests" / "fixtures"


@pytest.fixture(scope="session")
def console():
    return Book.compile("console")
