import pytest

import workbench as wb
from tests.support import scoresheet


@pytest.fixture(scope="module", autouse=True)
def _scorers_systems():
    with scoresheet.registered():
        yield


@pytest.fixture(scope="session")
def teams():
    return wb.sample_teams()
