"""Every kind of policy by name. It stands apart so that one policy can hold another."""

from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, SerializeAsAny

from regretlab.models.core.settings import of_kind
from regretlab.models.policies.base import PolicySettings

POLICIES: dict[str, type[PolicySettings]] = {}

AnyPolicySettings: TypeAlias = Annotated[
    SerializeAsAny[PolicySettings], BeforeValidator(lambda table: of_kind(table, POLICIES))
]
