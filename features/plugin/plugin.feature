@plugin @profile @required @since-1.0
Feature: Every plugin
  A FLUID plugin turns a contract into a plan, and then applies it. People review a plan, store it and compare it
  with the last one, so it is plain JSON (RFC 8259) that depends on the contract alone.

  The sample contracts are MINIMAL_CONTRACT and LOCAL_CONTRACT, unless the plugin's author names others. A call that
  raises, hangs or ends the process fails the first scenario that needs it, and the others are skipped.

  Rule: A host can find the plugin and tell what it is

    Scenario: the class extends BasePlugin
      Then the class extends BasePlugin

    Scenario: the constructor accepts init_kwargs
      Then it can be constructed

    Scenario: a logger is set after construction
      Then it has a logger

    Scenario: the name is an identifier
      Then its name matches "[a-z][a-z0-9_-]*" from start to end

    Scenario: the name is not reserved
      Then its name is none of "unknown, stub, base, test, none, default"

    Scenario: a role is declared
      Then it declares a role

    Scenario: capabilities are declared as booleans
      Then its capabilities are booleans in one of these forms:
        | mapping   | planning, apply                              |
        | dataclass | render, auth, streaming, dry_run, idempotent |

    Scenario: the plugin info carries the name
      Then its plugin info has its name

  Rule: A plan is a list of well-formed actions

    Scenario: plan returns a list of actions
      When it plans each contract
      Then every plan is a list of objects

    Scenario: a plan is plain JSON
      When it plans each contract
      Then every plan is plain JSON, without NaN or Infinity

    Scenario: every action has an op
      When it plans each contract
      Then every action has a non-empty string in "op"

    Scenario: every action has a resource id
      When it plans each contract
      Then every action has a non-empty string in "resource_id"

    Scenario: resource ids are unique
      A finding's id is its code, and a contract may earn the same finding twice.

      When it plans each contract
      Then no two actions share an id, unless both are "emit_finding"

    Scenario: dependencies are in the plan
      When it plans each contract
      Then "depends_on" lists only ids of the same plan

  Rule: A plan depends on the contract alone

    Scenario: a plan is the same on a second call
      When it plans each contract
      And it plans each a second time
      Then the plans are the same

    Scenario: a plan is the same on a fresh instance
      When it plans each contract
      And a fresh instance plans each
      Then the plans are the same

    Scenario: a plan is the same after other contracts
      When it plans each contract
      And it starts afresh and plans them in another order
      Then the plans are the same
      And no plan has changed since it was returned

    Scenario: a plan is the same in another process
      The time zones are Etc/GMT+12 and Etc/GMT-14, which never have the same date.

      When it plans each contract
      And it plans each in a process with another hash seed, working folder and date
      Then the plans are the same

  Rule: Planning changes nothing

    Scenario: planning leaves the contract unchanged
      When it plans each contract
      Then every contract is as it was

    Scenario: planning writes no files
      When it plans each contract
      Then planning has left the scratch folder as it was

  @needs-apply
  Rule: Apply says what it did

    Scenario: apply returns an execution result
      When it applies each plan
      Then every result matches "execution-result.schema.json"

    Scenario: apply accounts for every action
      If "results" has records, it has one for each action. "applied" and "failed" add up to the number of actions,
      but need not count one that was skipped or unchanged.

      When it applies each plan
      Then every result accounts for each action once
