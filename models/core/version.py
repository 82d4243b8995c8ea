"""The version of Regret Lab that is installed."""

from importlib.metadata import version

VERSION = version("regretlab")
