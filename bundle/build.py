"""Build the executable for this system in dist/, and an archive of it.

uv run --group build python bundle/build.py
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from regretlab.models.core.version import VERSION

ROOT = Path(__file__).parents[1]
DIST = ROOT / "dist"


def archive() -> Path:
    """In the system's own form, which keeps its links and its permission to run."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = DIST / f"regretlab-{VERSION}-{system}-{platform.machine().lower()}"
    if system == "macos":
        app, made = DIST / "Regret Lab.app", f"{stem}.zip"
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, made], check=True)
        return Path(made)
    kind = "zip" if system == "windows" else "gztar"
    return Path(shutil.make_archive(str(stem), kind, DIST, "regretlab"))


if __name__ == "__main__":
    options = ["--noconfirm", "--clean", "--log-level=ERROR", "regretlab.spec"]
    subprocess.run([sys.executable, "-P", "-m", "PyInstaller", *options], cwd=ROOT, check=True)
    made = archive()
    print(f"{made.relative_to(ROOT)}: {made.stat().st_size / 1e6:.0f} MB")
