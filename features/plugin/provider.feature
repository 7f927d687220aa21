@provider @profile @since-1.0
Feature: Infrastructure providers
  A provider creates the datasets, tables and grants that a contract needs. Its apply reaches real systems, so it is
  called only with --apply or "skip_apply": false.

  Scenario: the role is provider
    Then its role is "provider"

  Scenario: the class extends InfraProvider
    Then the class extends InfraProvider

  Scenario: every action has a resource type
    A host tells resources apart by type and id when it compares two plans.

    When it plans each contract
    Then every action has a non-empty string in "resource_type"
