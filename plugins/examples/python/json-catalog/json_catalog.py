import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fluid_sdk import CatalogAdapter, ContractHelper, ExecutionResult
from fluid_sdk.roles import catalog_entry_action


class JsonCatalog(CatalogAdapter):
    """Keeps a catalog of products in one JSON file."""

    name = "json-catalog"

    def plan(self, contract: Mapping[str, Any]) -> list[dict[str, Any]]:
        product = ContractHelper(contract)
        properties = {"name": product.name, "owner": product.owner.get("team"), "tags": product.tags}
        return [catalog_entry_action(entry_id=contract["id"], properties=properties).to_dict()]

    def apply(self, actions: Iterable[Mapping[str, Any]]) -> ExecutionResult:
        file = Path("catalog.json")
        entries = {action["resource_id"]: action["params"]["properties"] for action in actions}
        earlier = json.loads(file.read_text()) if file.exists() else {}
        file.write_text(json.dumps(earlier | entries, indent=2))
        return ExecutionResult(plugin=self.name, role=self.role, applied=len(entries), artifacts=[str(file)])
