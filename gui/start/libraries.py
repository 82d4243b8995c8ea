"""The system libraries that Qt needs on Linux. This imports no Qt, which may be what failed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

_DEBIAN = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1"
)
_FEDORA = "libglvnd-egl libglvnd-glx libxkbcommon-x11 xcb-util-cursor xcb-util-keysyms xcb-util-wm"
_LIBRARY = re.compile(r"lib[\w.+-]+\.so[\d.]*(?=: cannot open)")


def missing_library(error: Exception) -> str:
    found = _LIBRARY.search(f"{error} {error.__cause__}")  # PyInstaller wraps it
    lack = f"the system library {found[0]}" if found else f"a system library ({error})"
    return (
        f"Regret Lab needs {lack}. Install it, and the others that Qt needs:\n"
        f"  Debian or Ubuntu: sudo apt install {_DEBIAN}\n"
        f"  Fedora: sudo dnf install {_FEDORA}"
    )


@contextmanager
def needing_qt() -> Iterator[None]:
    """Around the import of anything that draws."""
    try:
        yield
    except ImportError as error:
        if not _LIBRARY.search(str(error)):
            raise
        raise SystemExit(missing_library(error)) from None
