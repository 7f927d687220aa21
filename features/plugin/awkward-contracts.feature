@awkward-contracts @batch @since-1.0
Feature: Awkward contracts
  Real contracts are written in every language (Unicode), leave out whatever is optional, and take their names from
  people who never meant them as paths (CWE-22). The contracts are in the folder awkward, beside this file.

  A plugin may refuse a name such as "../../dev" by raising an error from plan(), which skips those scenarios at no
  cost to the verdict. A TypeError, KeyError or the like is a crash, not a refusal. It must accept the other contracts.

  Scenario Outline: plans a contract with <awkwardness>
    Given the contract "awkward/<file>.fluid.yaml"<refusal>
    When it plans each contract
    Then every plan is plain JSON, without NaN or Infinity
    And every action has a non-empty string in "op"
    And every action has a non-empty string in "resource_id"
    And no two actions share an id, unless both are "emit_finding"
    And "depends_on" lists only ids of the same plan
    And every action that a provider plans has a non-empty string in "resource_type"
    And every "emit_finding" action has one of "info, warn, error, critical" in "params.severity"
    And every contract is as it was
    And planning has left the scratch folder as it was
    When it plans each in a process with another hash seed, working folder and date
    Then the plans are the same

    Examples:
      | awkwardness          | file       | refusal               |
      | non-ASCII text       | non-ascii  |                       |
      | no optional sections | bare       |                       |
      | path-like names      | path-names | , which it may refuse |

  @needs-apply
  Scenario Outline: applies a contract with <awkwardness>
    Given the contract "awkward/<file>.fluid.yaml"<refusal>
    When it applies each plan
    Then every result matches "execution-result.schema.json"
    And every result accounts for each action once

    Examples:
      | awkwardness          | file       | refusal               |
      | non-ASCII text       | non-ascii  |                       |
      | no optional sections | bare       |                       |
      | path-like names      | path-names | , which it may refuse |

  @needs-scaffold
  Scenario Outline: scaffolds a contract with <awkwardness>
    Given the contract "awkward/<file>.fluid.yaml"<refusal>
    When it plans each contract
    Then every action has one of "write_file, skip" in "op"
    And every "write_file" action has a non-empty string in "params.path"
    And every file has strict base64 in "params.content_b64"
    And "params.sha256" and "params.size_bytes" are right where they are given
    And every path is relative and has no ".." segment
    And no two paths name the same file
    When it applies each plan
    Then apply reports no failure
    And the output root holds exactly the planned files, with the planned bytes
    And nothing has changed outside the output root
    And a second apply reports no failure and changes nothing

    Examples:
      | awkwardness          | file       | refusal               |
      | non-ASCII text       | non-ascii  |                       |
      | no optional sections | bare       |                       |
      | path-like names      | path-names | , which it may refuse |
