title: The unusual login
intro: A bank's security system is assessing one login to a customer's account.
variables:
  S:
    states:
      true: the password has been stolen
      false: the password is still secret
    table: 0.01..0.05
  H:
    states:
      true: the customer is on holiday
      false: the customer is not on holiday
    table: 0.1..0.2
  D:
    states:
      true: the device is unfamiliar
      false: the device is familiar
    observable: true
    parents: [S]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  K:
    states:
      true: the typing rhythm is unusual
      false: the typing rhythm is normal
    observable: true
    parents: [S]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
  N:
    states:
      true: a new payee is added
      false: no new payee is added
    observable: true
    parents: [S]
    table:
      true: 0.5..0.8
      false: 0.05..0.15
  A:
    states:
      true: the login comes from abroad
      false: the login comes from this country
    observable: true
    parents: [S, H]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.5..0.7
      false, false: 0.01..0.05
  C:
    states:
      true: the system asks for a code
      false: the system does not ask for a code
    observable: true
    parents: [D, A]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.02..0.08
  W:
    states:
      true: the customer is sent a warning
      false: the customer is sent no warning
    observable: true
    parents: [A]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
