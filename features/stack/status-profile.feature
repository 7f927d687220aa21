@status-profile @profile @needs-status @bff @since-1.0
Feature: Portal summary
  One summary feeds the home page, the status page and every other reader of the platform's state. Its totals and
  ages are derived from its components, so they can never tell another story. It has at least one component.

  A timestamp is an ISO 8601 date and time that exists, with "Z" or an offset, and any number of fraction digits.

  Background:
    When I request "/api/portal/summary" from the BFF
    Then the response status is 2xx

  Scenario: bff portal summary returns expected shape
    Then the response media type is "application/json"
    And the response body matches "summary.schema.json"
    And no two components have the same id

  Scenario: portal summary metrics are internally consistent
    Then the metrics count the components:
      | totalComponents    | all      |
      | healthyComponents  | healthy  |
      | degradedComponents | degraded |
    And the summary's status is "degraded" if any component is, and else "ok"

  Scenario: portal summary timestamps and freshness are valid
    Then generatedAt is a timestamp within 60 seconds of now
    And every observedAt is a timestamp at most 5 seconds after generatedAt
    And freshness.maxAgeSeconds is the age of the oldest observation, rounded down and at least 0
