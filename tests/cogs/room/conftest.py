import pytest

from tests.support.rooms import Server


@pytest.fixture
def server(table):
    return Server(table)
