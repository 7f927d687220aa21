@auth-hardening @batch @needs-auth @bff @since-1.0
Feature: Hardened sign-in
  A sign-in that works is not yet one that is safe. State ties a callback to one login in one browser, which stops
  cross-site request forgery (RFC 6749, section 10.12; RFC 9700, section 4.7). A session is known to the server, is
  out of reach of scripts (RFC 6265, section 4.1.2.6), and ends at logout.

  Every forged callback below, but the denied one, carries a code that the provider really gave, so only the BFF's
  own checks can stop it.

  Scenario: login asks for an authorization code and names its client
    When I request "/auth/login" from the BFF
    Then the response redirects to the provider's authorization URL
    And the redirect has the parameter "response_type" set to "code"
    And the redirect has a non-empty "client_id" parameter

  Scenario: every login gets a new state
    When I start a login
    And I start another login
    And I switch to another browser
    And I start a login
    Then the logins all have different states

  @needs-sign-in
  Scenario: a callback without a state gives no session
    Given the provider has approved a login that I started at "/auth/login"
    When I return to "/auth/callback" with the code and no state
    Then I am not signed in
    Given the provider has approved a login that I started at "/auth/login"
    When I switch to another browser
    And I return to "/auth/callback" with the code and no state
    Then I am not signed in

  @needs-sign-in
  Scenario: a callback with an unknown state gives no session
    Given the provider has approved a login that I started at "/auth/login"
    When I return to "/auth/callback" with the code and a made-up state
    Then I am not signed in

  @needs-sign-in
  Scenario: a replayed state gives no session
    Given I have signed in
    When I switch to a copy of my browser from just before the callback
    And I return to "/auth/callback" with the provider's answer
    Then I am not signed in
    Given I switch to another browser
    And I have signed in
    When I switch to a copy of my browser from just before the callback
    And the provider approves the same login again, with a new code
    And I return to "/auth/callback" with the provider's answer
    Then I am not signed in

  @needs-sign-in
  Scenario: another browser's state gives no session
    Given the provider has approved a login that I started at "/auth/login"
    When I switch to another browser
    And I return to "/auth/callback" with the provider's answer
    Then I am not signed in
    Given the provider has approved a login that I started at "/auth/login"
    When I switch to another browser
    And I start a login
    And I return to "/auth/callback" with the provider's answer
    Then I am not signed in

  @needs-sign-in
  Scenario: a denied consent gives no session
    Given I start a login
    When I return to "/auth/callback" with the state and the error "access_denied"
    Then I am not signed in

  @needs-sign-in
  Scenario: the session cookie is HttpOnly
    Given I have signed in
    Then the cookie "idp_session" is HttpOnly

  @needs-sign-in
  Scenario: the session cookie is SameSite Lax or Strict
    Given I have signed in
    Then the SameSite of the cookie "idp_session" is one of "Lax, Strict"

  @needs-sign-in
  Scenario: a made-up session gets 401
    Given I have signed in
    When I replace the cookie "idp_session" with a made-up value of the same form
    And I request "/auth/me" from the BFF
    Then the response status is 401

  @needs-sign-in
  Scenario: the old session gets 401 after logout
    Given I have signed in
    When I send POST "/auth/logout" to the BFF
    And I switch to a copy of my browser from just after the callback
    And I request "/auth/me" from the BFF
    Then the response status is 401

  @needs-sign-in
  Scenario: GET does not sign out
    GET is a safe method (RFC 9110, section 9.2.1): any page can make a browser send one.

    Given I have signed in
    When I request "/auth/logout" from the BFF
    And I request "/auth/me" from the BFF
    Then the response status is 200
