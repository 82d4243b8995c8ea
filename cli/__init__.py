"""The `regretlab` command. Qt is imported only by the commands that draw."""
