@auth-profile @profile @needs-auth @bff @since-1.0
Feature: Sign-in
  People sign in through an OAuth 2.0 provider with the authorization code grant (RFC 6749, section 4.1), and the
  BFF keeps their session in a cookie. The suite signs in as a browser does: it keeps cookies by RFC 6265, and gets a
  real code from the mock provider. So stacks that bind state to a cookie, or use PKCE (RFC 7636), pass.

  A real provider is never contacted. With one, the scenarios that need a sign-in are skipped.

  Scenario: me endpoint returns 401 when unauthenticated
    When I request "/auth/me" from the BFF
    Then the response status is 401

  Scenario: login endpoint initiates the OAuth flow
    When I request "/auth/login" from the BFF
    Then the response redirects to the provider's authorization URL
    And the redirect has a non-empty "state" parameter

  @needs-sign-in
  Scenario: callback endpoint completes the OAuth flow
    Given the provider has approved a login that I started at "/auth/login"
    When I return to "/auth/callback" with the provider's answer
    Then the response is a redirect
    And my browser would send the cookie "idp_session" to "/auth/me"

  @needs-sign-in
  Scenario: me endpoint returns 200 with user JSON when authenticated
    Given I have signed in
    When I request "/auth/me" from the BFF
    Then the response status is 200
    And the response media type is "application/json"
    And the response body matches "user.schema.json"

  @needs-sign-in
  Scenario: logout endpoint returns 204 and clears session cookie
    Given I have signed in
    When I send POST "/auth/logout" to the BFF
    Then the response status is 204
    And if the response sets the cookie "idp_session", my browser holds none afterwards
