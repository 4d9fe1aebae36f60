import pytest

from tests.players.debts.weeks import Weeks


@pytest.fixture
def weeks(make_night, time_machine):
    return Weeks(make_night, time_machine)
