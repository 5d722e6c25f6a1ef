import pytest

from unit.after.made_up_weeks import Terminal


@pytest.fixture
def terminal(tmp_path, capsys):
    return Terminal(tmp_path, capsys)
