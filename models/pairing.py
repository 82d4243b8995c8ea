"""Which policies can face which worlds."""

from collections.abc import Sequence

from regretlab.models.changes import Era
from regretlab.models.policies.base import PolicySettings
from regretlab.models.policies.recorded import RecordedSettings


def objection(policy: PolicySettings, eras: Sequence[Era], arms: int) -> str | None:
    """Why the pairing cannot work, as words to follow the policy's name, or None if it can."""
    if isinstance(policy, RecordedSettings) and max(policy.pulls, default=0) >= arms:
        return f"pulls arm {max(policy.pulls)}, which does not exist. Use 0 to {arms - 1}"
    for era in eras:
        world = era.world.settings
        if policy.needs_full_feedback and era.feedback.kind != "full":
            when = f" after round {era.after:,}" if era.after else ""
            return (
                f"needs to see every arm's reward, but the feedback is bandit{when}. "
                'Set the feedback kind to "full", or use a bandit policy such as Exp3'
            )
        if isinstance(policy, RecordedSettings) and world.differs_by_run:
            return "is one run, so all runs must share their means. Give the world a list of means"
        if isinstance(policy, RecordedSettings) and world.rehearses:
            return 'is a recording, with no strategy to rehearse. Use sees = "choice"'
    return None
