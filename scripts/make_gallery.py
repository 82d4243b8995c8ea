"""Runs the commands of the gallery's page: uv run python scripts/make_gallery.py"""

import re
import shlex
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"

for command in re.findall(r"```sh\n(.*?)\n```", (DOCS / "gallery.md").read_text("utf-8")):
    subprocess.run(shlex.split(command), cwd=DOCS / "pictures", check=True)
