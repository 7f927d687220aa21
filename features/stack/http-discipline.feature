@http-discipline @batch @bff @since-1.0
Feature: HTTP discipline
  Proxies, monitors and client libraries rely on what status codes and methods mean in RFC 9110: 404 (section
  15.5.5), 405 (section 15.5.6) and HEAD (section 9.3.2). They also rely on a health answer that agrees with itself
  (draft-inadarei-api-health-check-06), however many ask at once.

  Scenario: an unknown path gets 404
    When I request "/no-such-path" from the BFF
    Then the response status is 404
    When I request "/api/no-such-path" from the BFF
    Then the response status is 404
    When I request "/health/no/such/path" from the BFF
    Then the response status is 404

  Scenario: DELETE /health gets 405
    When I send DELETE "/health" to the BFF
    Then the response status is 405

  Scenario: HEAD /health works
    When I send HEAD "/health" to the BFF
    Then the response status is 200, or 503 if a GET gets that too

  Scenario: bff root names the service
    When I request "/" from the BFF
    Then the response body has:
      | status  | ok      |
      | service | idp-bff |

  Scenario: health does not pass while a check fails
    When I request "/health" from the BFF
    Then the health status is not "pass" while a check says "fail"

  Scenario: readiness does not pass while a check fails
    When I request "/readiness" from the BFF
    Then the health status is not "pass" while a check says "fail"

  Scenario: concurrent health probes all get a consistent answer
    When I request "/health" from the BFF 50 times at once
    Then every response body matches "health.schema.json"
    And every response body matches "health-checks.schema.json"
    And every response has one of these health statuses, with its code:
      | pass | 200 |
      | warn | 200 |
      | fail | 503 |
    And each health status is not "pass" while a check says "fail"
