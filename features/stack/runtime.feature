@runtime @batch @needs-start @since-1.0
Feature: Runtime conventions
  One deployment recipe fits every stack, because each takes its address from the environment and stops when it is
  asked to (The Twelve-Factor App, factors III, VII and IX). Until told otherwise, a server keeps off the network.

  Each scenario stops a server and starts it anew, from its command in stack.json. "A" and "B" are two free ports,
  and a variable that a scenario doesn't name for that server's address is unset. 127.0.0.2 stands in for any other
  address of the machine.

  Scenario: OUR_IDP_PORT wins over PORT
    When I start the web server with "OUR_IDP_PORT=A PORT=B"
    Then it answers on 127.0.0.1, port A
    And nothing listens on 127.0.0.1, port B

  Scenario: PORT alone sets the web port
    When I start the web server with "PORT=A"
    Then it answers on 127.0.0.1, port A

  Scenario: OUR_IDP_API_PORT sets the bff port
    When I start the BFF with "OUR_IDP_API_PORT=A"
    Then it answers on 127.0.0.1, port A

  @needs-second-address
  Scenario Outline: <host> sets the address of the <server>
    When I start the <server> with "<port>=A <host>=127.0.0.2"
    Then it answers on 127.0.0.2, port A
    And nothing listens on 127.0.0.1, port A

    Examples:
      | server     | port             | host             |
      | web server | OUR_IDP_PORT     | OUR_IDP_WEB_HOST |
      | BFF        | OUR_IDP_API_PORT | OUR_IDP_API_HOST |

  @needs-second-address
  Scenario Outline: the <server> binds only loopback by default
    When I start the <server> with "<port>=A"
    Then it answers on 127.0.0.1, port A
    And nothing listens on 127.0.0.2, port A

    Examples:
      | server     | port             |
      | web server | OUR_IDP_PORT     |
      | BFF        | OUR_IDP_API_PORT |

  @needs-sigterm
  Scenario Outline: the <server> exits on SIGTERM
    When I start the <server> with "<port>=A"
    Then it answers on 127.0.0.1, port A
    And it exits within 5 seconds of SIGTERM

    Examples:
      | server     | port             |
      | web server | OUR_IDP_PORT     |
      | BFF        | OUR_IDP_API_PORT |

  Scenario Outline: the <server> exits non-zero when its port is taken
    Given port A is taken
    When I start the <server> with "<port>=A"
    Then it exits with a code other than 0

    Examples:
      | server     | port             |
      | web server | OUR_IDP_PORT     |
      | BFF        | OUR_IDP_API_PORT |
