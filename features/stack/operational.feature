@operational @profile @required @since-1.0
Feature: Operational stability
  Operators probe every stack the same way, so a health answer must mean the same everywhere. Load balancers read
  the status code and people read the body, so the two agree (draft-inadarei-api-health-check-06, section 3.1).
  A BFF that is down and says so with a 503 meets this profile.

  @web
  Scenario: web honors override-aware runtime port contract
    The web server answers at the address that it was given. The runtime batch tests each override.

    When I request "/" from the web server
    Then the response status is 2xx

  @web
  Scenario: web health payload semantics are stable
    When I request "/health" from the web server
    Then the response status is 200
    And the response body has:
      | status      | pass           |
      | serviceId   | idp-web        |
      | description | IDP Web Server |

  @bff
  Scenario: bff health payload semantics are stable
    When I request "/health" from the BFF
    Then the response has one of these health statuses, with its code:
      | pass | 200 |
      | warn | 200 |
      | fail | 503 |
    And the response body has:
      | serviceId   | idp-bff        |
      | description | IDP BFF Server |

  @bff
  Scenario: bff health checks sub-components use IETF format
    When I request "/health" from the BFF
    Then the response body matches "health-checks.schema.json"

  @bff
  Scenario: bff readiness contract semantics are stable
    A server either takes traffic or does not, so readiness has no "warn".

    When I request "/readiness" from the BFF
    Then the response has one of these health statuses, with its code:
      | pass | 200 |
      | fail | 503 |
    And the response body matches "readiness-checks.schema.json"
