import pytest

from tests.screens.access.routes import Club

# It would end an attribute, a script or a title. It has no spaces, which part a Night's names.
MARKUP = "\"'/evil/></script></title></textarea><evil>&lt;"


@pytest.fixture
def make_club(make_night, settings, tmp_path):
    settings.SENDS_MAIL, settings.DATA_DIR = True, tmp_path
    return lambda mark="": Club(make_night, mark)


@pytest.fixture
def club(make_club):
    return make_club()


@pytest.fixture(scope="session")
def _walked():
    return {}


@pytest.fixture
def walk(make_club, _walked):
    """Every page by its path, with markup in every name. It is slow, so tests share one."""
    if not _walked:
        _walked.update(make_club(MARKUP).pages())
    return _walked
