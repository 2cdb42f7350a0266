import pytest
from editors import make_shop


@pytest.fixture
def shop(tmp_path):
    return make_shop(tmp_path / "the shop@é")
