@validator @profile @since-1.0
Feature: Validators
  A validator inspects a contract, and its plan is its findings. A host stops a pipeline on their severity, so that
  must be one it knows. To find an error in a contract is no fault of the validator's. It is always applied.

  Scenario: the role is validator
    Then its role is "validator"

  Scenario: the class extends Validator
    Then the class extends Validator

  Scenario: every finding has a known severity
    When it plans each contract
    Then every "emit_finding" action has one of "info, warn, error, critical" in "params.severity"

  @needs-apply
  Scenario: failed counts the error and critical findings
    When it applies each plan
    Then "failed" counts the findings by their severity:
      | info     | not counted |
      | warn     | not counted |
      | error    | counted     |
      | critical | counted     |
