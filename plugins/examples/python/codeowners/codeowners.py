from collections.abc import Mapping
from typing import Any

from fluid_sdk import ContractHelper, CustomScaffold, write_file_action


class CodeownersScaffold(CustomScaffold):
    """Has the team that owns a product review every change to its repository."""

    name = "codeowners"

    def __init__(self, *, organisation: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.organisation = organisation

    def plan(self, contract: Mapping[str, Any]) -> list[dict[str, Any]]:
        team = ContractHelper(contract).owner.get("team")
        self.require(bool(team), "The contract has no metadata.owner.team.")
        rule = f"* @{self.organisation}/{team}\n"
        return [write_file_action(path=".github/CODEOWNERS", content=rule.encode()).to_dict()]
