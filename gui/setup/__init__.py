"""The side panel in which a scenario is edited."""
