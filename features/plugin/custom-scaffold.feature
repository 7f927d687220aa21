@custom-scaffold @profile @since-1.0
Feature: Custom scaffolds
  A scaffold writes files into someone's repository, on any operating system. It writes what its plan showed, and
  nothing else anywhere. It is always applied, to an empty folder, unless its plan has an unsafe path.

  Scenario: the role is custom_scaffold
    Then its role is "custom_scaffold"

  Scenario: the class extends CustomScaffold
    Then the class extends CustomScaffold

  Rule: A plan names files and their bytes

    Scenario: every action is write_file or skip
      When it plans each contract
      Then every action has one of "write_file, skip" in "op"

    Scenario: every file has a path
      When it plans each contract
      Then every "write_file" action has a non-empty string in "params.path"

    Scenario: every file has its content in strict base64
      Strict is RFC 4648, section 4: the standard alphabet, with padding and without line breaks.

      When it plans each contract
      Then every file has strict base64 in "params.content_b64"

    Scenario: a checksum or size describes the content
      When it plans each contract
      Then "params.sha256" and "params.size_bytes" are right where they are given

    Scenario: paths stay inside the output root
      POSIX and Windows rules both hold, so /a, ../a, ..\a, C:\a, C:a and \\host\a are all unsafe (CWE-22).

      When it plans each contract
      Then every path is relative and has no ".." segment

    Scenario: no two paths name the same file
      a/b, ./a//b and a\b are one file. So are README.md and readme.md, on macOS and Windows.

      When it plans each contract
      Then no two paths name the same file

  @needs-apply
  Rule: Apply writes the plan

    Scenario: apply writes exactly the planned files
      When it applies each plan
      Then apply reports no failure
      And the output root holds exactly the planned files, with the planned bytes

    Scenario: apply writes nothing outside the output root
      When it applies each plan
      Then nothing has changed outside the output root

    Scenario: a second apply changes nothing
      When it applies each plan
      Then a second apply reports no failure and changes nothing
