title: The nightly build
intro: A programmer is looking into last night's automatic build of a large program.
variables:
  B:
    states:
      true: the latest change has a bug
      false: the latest change has no bug
    table: 0.1..0.3
  N:
    states:
      true: the build server's network is unreliable
      false: the build server's network is reliable
    table: 0.1..0.2
  U:
    states:
      true: a unit test fails
      false: every unit test passes
    observable: true
    parents: [B]
    table:
      true: 0.5..0.8
      false: 0.02..0.08
  W:
    states:
      true: the compiler gives a warning
      false: the compiler gives no warning
    observable: true
    parents: [B]
    table:
      true: 0.4..0.6
      false: 0.1..0.3
  R:
    states:
      true: the reviewer queries the change
      false: the reviewer does not query the change
    observable: true
    parents: [B]
    table:
      true: 0.5..0.7
      false: 0.1..0.2
  S:
    states:
      true: the system test fails
      false: the system test passes
    observable: true
    parents: [B, N]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.5..0.7
      false, false: 0.05..0.15
  D:
    states:
      true: the release is delayed
      false: the release goes ahead on time
    observable: true
    parents: [U, S]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  A:
    states:
      true: the dashboard shows an alert
      false: the dashboard shows no alert
    observable: true
    parents: [S]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
