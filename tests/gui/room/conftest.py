import pytest


@pytest.fixture
def lecturer(user, tmp_path):
    """A window with a room that listens on this computer alone."""
    user.room, user.page = user.window.room, user.window.room.page
    user.room.host.folder = tmp_path / "rooms"
    user.until = lambda done: user.qtbot.waitUntil(lambda: bool(done()), timeout=60_000)
    user.room.open("127.0.0.1", 0)
    user.until(lambda: user.room.host.address)
    return user
