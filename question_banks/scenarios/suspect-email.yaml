title: The suspect email
intro: A mail filter is examining a message that has just arrived at a university.
variables:
  S:
    states:
      true: the message is a scam
      false: the message is genuine
    table: 0.1..0.3
  M:
    states:
      true: the sender's server is misconfigured
      false: the sender's server is set up correctly
    table: 0.1..0.2
  U:
    states:
      true: the subject line sounds urgent
      false: the subject line sounds routine
    observable: true
    parents: [S]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
  L:
    states:
      true: the message contains a disguised link
      false: the message contains no disguised link
    observable: true
    parents: [S]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  B:
    states:
      true: the message asks for bank details
      false: the message does not ask for bank details
    observable: true
    parents: [S]
    table:
      true: 0.4..0.7
      false: 0.02..0.08
  C:
    states:
      true: the signature check fails
      false: the signature check passes
    observable: true
    parents: [S, M]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.5..0.7
      false, false: 0.05..0.15
  Q:
    states:
      true: the message is quarantined
      false: the message is not quarantined
    observable: true
    parents: [L, C]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.3..0.5
      false, false: 0.01..0.05
  W:
    states:
      true: a warning banner is added
      false: no warning banner is added
    observable: true
    parents: [C]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
