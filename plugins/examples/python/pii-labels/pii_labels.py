from collections.abc import Mapping
from typing import Any

from fluid_sdk import Finding, Validator


class PiiLabels(Validator):
    """An expose that holds personal data must say how long it is kept."""

    name = "pii-labels"

    def plan(self, contract: Mapping[str, Any]) -> list[dict[str, Any]]:
        findings = [
            Finding(
                severity="error",
                code="PII_RETENTION_MISSING",
                message=f"{expose['exposeId']} holds personal data, and has no retention label.",
                path=f"exposes[{index}].labels",
                remediation="Add labels.retention to the expose.",
            )
            for index, expose in enumerate(contract.get("exposes", []))
            if "pii" in expose.get("tags", []) and "retention" not in expose.get("labels", {})
        ]
        return [finding.to_action().to_dict() for finding in findings]
