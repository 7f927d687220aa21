@steward
Feature: Stewardship
  These are the plugin's own rules. They run along with the conformance scenarios.

  Scenario: an owner without an email address is an error
    Given the contract:
      """
      id: orphan
      domain: shipping
      metadata: { owner: { team: pilots } }
      """
    Then the plan has an action with:
      | params.code     | OWNER_EMAIL_MISSING |
      | params.severity | error               |

  Scenario: a complete contract has no error
    Given the contract "LOCAL_CONTRACT"
    Then the plan has no action with:
      | params.severity | error |

  Scenario: findings say what to do
    Then every finding has a remediation that ends with a full stop
