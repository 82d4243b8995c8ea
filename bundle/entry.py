"""Where the executable starts."""

import os
import sys

from regretlab.cli.app import main

# A Windows program without a console has no streams, and a user's policy may well print.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

main()
