@portal-rendering @batch @needs-ui @needs-spa @needs-status @web @browser @since-1.0
Feature: Portal rendering
  A portal that always shows the same words can pass for a live one. Here the suite answers the page's own request
  for /api/portal/summary, and looks at what the page makes of it. Labels are data, never markup (CWE-79). State is
  told in words, not by colour alone (WCAG 2.2, criterion 1.4.1). A failure is announced with the role "alert"
  (WAI-ARIA 1.2).

  Scenario Outline: <page> shows a label that it has never seen
    Given the page's summary request gets these components:
      | label            | status  |
      | Quartz Ledger 42 | healthy |
    When I open "<path>" in a browser
    Then the page shows:
      | Quartz Ledger 42 |

    Examples:
      | page            | path    |
      | the home page   | /       |
      | the status page | /status |

  Scenario Outline: <page> keeps markup in a label as text
    Given the page's summary request gets these components:
      | label                               | status  |
      | <b id="from-label">R&amp;D</b> Mill | healthy |
    When I open "<path>" in a browser
    Then the page shows:
      | <b id="from-label">R&amp;D</b> Mill |
    And the page has no element with the id "from-label"

    Examples:
      | page            | path    |
      | the home page   | /       |
      | the status page | /status |

  Scenario Outline: <page> says which component is degraded
    Given the page's summary request gets these components:
      | label         | status   |
      | Amber Gateway | healthy  |
      | Basalt Queue  | degraded |
      | Cobalt Index  | healthy  |
    When I open "<path>" in a browser
    Then the row or card of "Basalt Queue" shows the word "degraded"

    Examples:
      | page            | path    |
      | the home page   | /       |
      | the status page | /status |

  Scenario Outline: <page> shows an alert when its request fails
    Given the page's summary request gets the status 500
    When I open "<path>" in a browser
    Then the page shows an element with the role "alert"
    Given the page's summary request loses its connection
    When I open "<path>" in a browser
    Then the page shows an element with the role "alert"

    Examples:
      | page            | path    |
      | the home page   | /       |
      | the status page | /status |

  Scenario Outline: <page> throws no uncaught error
    Given the page's summary request gets these components:
      | label         | status   |
      | Amber Gateway | healthy  |
      | Basalt Queue  | degraded |
    When I open "<path>" in a browser
    Then the page has thrown no uncaught error 400 ms after that answer
    Given the page's summary request gets the status 500
    When I open "<path>" in a browser
    Then the page has thrown no uncaught error 400 ms after that answer

    Examples:
      | page            | path    |
      | the home page   | /       |
      | the status page | /status |
