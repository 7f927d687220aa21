@core @profile @required @since-1.0
Feature: Core
  Every stack is a web server and a BFF (backend for frontend). Both answer, and both describe their health in the
  format of draft-inadarei-api-health-check-06, so that one probe works for any language.

  These rules hold for every request in this specification. Redirects are not followed. A media type is parsed, so
  its parameters and letter case don't matter. A JSON body may have more fields than its schema names. One deadline
  covers connecting, headers and the whole body, and a body is at most 8 MiB. Each scenario has its own cookies.

  @web
  Scenario: web responds to GET /
    When I request "/" from the web server
    Then the response status is 2xx

  @web
  Scenario: web health endpoint returns the expected shape
    When I request "/health" from the web server
    Then the response status is 2xx
    And the response media type is "application/health+json"
    And the response body matches "health.schema.json"
    And the health status is none of "fail, error, down"

  @bff
  Scenario: bff root returns JSON status
    When I request "/" from the BFF
    Then the response status is 2xx
    And the response media type is "application/json"
    And the response body matches "bff-root.schema.json"
    And the health status is none of "fail, error, down"

  @bff
  Scenario: bff health endpoint returns expected shape
    When I request "/health" from the BFF
    Then the response status is 2xx
    And the response media type is "application/health+json"
    And the response body matches "health.schema.json"
    And the health status is none of "fail, error, down"

  @bff
  Scenario: bff readiness endpoint returns expected shape
    When I request "/readiness" from the BFF
    Then the response status is 2xx
    And the response media type is "application/health+json"
    And the response body matches "readiness.schema.json"
    And the health status is none of "fail, error, down"
