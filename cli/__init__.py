"""The `regretlab` command. Qt is imported only by the commands that draw."""

import gc

# At the usual 700, collections during the imports add a tenth to the start-up.
gc.set_threshold(20_000)
