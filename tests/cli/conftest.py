import sys

import pytest

from regretlab.cli.app import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `regretlab` and gives its exit status, its output and its errors."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["regretlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        return leaving.value.code, *capsys.readouterr()

    return command
