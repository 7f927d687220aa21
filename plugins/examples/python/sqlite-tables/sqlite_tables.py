import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from fluid_sdk import ContractHelper, ExecutionResult, InfraProvider
from fluid_sdk.roles import provision_action


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class SqliteTables(InfraProvider):
    """Creates a SQLite table for each expose that has columns."""

    name = "sqlite-tables"

    def plan(self, contract: Mapping[str, Any]) -> list[dict[str, Any]]:
        return [
            provision_action(
                op="create_table",
                resource_type="table",
                resource_id=expose.id,
                params={"columns": [column.name for column in expose.columns]},
            ).to_dict()
            for expose in ContractHelper(contract).exposes()
            if expose.columns
        ]

    def apply(self, actions: Iterable[Mapping[str, Any]]) -> ExecutionResult:
        result = ExecutionResult(plugin=self.name, role=self.role)
        with closing(sqlite3.connect(f"{self.project or 'products'}.db")) as database:
            for action in actions:
                columns = ", ".join(map(quoted, action["params"]["columns"]))
                database.execute(f"CREATE TABLE IF NOT EXISTS {quoted(action['resource_id'])} ({columns})")
                result.applied += 1
        return result
