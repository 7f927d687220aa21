@ui-profile @profile @needs-ui @since-1.0
Feature: Portal pages
  The portal shows the platform's state to people, whichever framework draws it. Markup is parsed as the WHATWG HTML
  standard says, and pages are opened in a real browser.

  A page shows a text when it answered 2xx and a person could read the text there, after scrolling if need be. Text
  in a comment, a script or a hidden element doesn't count. Capitals applied by CSS don't matter, and the text may be
  part of a longer one.

  @web
  Scenario: web root returns HTML document shell
    When I request the page "/"
    Then the response status is 2xx
    And the response media type is "text/html"
    And the document has an html tag

  @web
  Scenario: web document shell includes a title
    When I request the page "/"
    Then the response status is 2xx
    And the document has a title

  @web @browser @live-labels
  Scenario: web root renders live portal summary content
    When I open "/" in a browser
    Then the page shows:
      | System Status       |
      | Observed Components |
    And the page shows a label from the BFF's summary, or "IDP BFF" if the stack has no status capability

  @web @browser @live-labels
  Scenario: status route renders detailed portal summary content
    When I open "/status" in a browser
    Then the page shows:
      | Detailed IDP status |
      | Observed Components |
      | Publication Path    |
    And the page shows a label from the BFF's summary, or "IDP BFF" if the stack has no status capability

  Scenario: web mode declaration is valid (<mode>)
    A stack.json without capabilities.ui.mode declares "spa".

    Then the declared UI mode is one of "spa, ssr, server-rendered"
