title: The class test
intro: A tutor is following the progress of one student on a statistics course.
variables:
  A:
    states:
      true: the student attends the lectures
      false: the student skips the lectures
    table: 0.6..0.8
  U:
    states:
      true: the student understands the topic
      false: the student does not understand the topic
    parents: [A]
    table:
      true: 0.7..0.9
      false: 0.2..0.4
  K:
    states:
      true: the student knows the test format
      false: the student does not know the test format
    parents: [A]
    table:
      true: 0.8..0.9
      false: 0.3..0.5
  Q:
    states:
      true: the student passes the online quiz
      false: the student fails the online quiz
    observable: true
    parents: [U]
    table:
      true: 0.7..0.9
      false: 0.2..0.4
  H:
    states:
      true: the student's homework is correct
      false: the student's homework has errors
    observable: true
    parents: [U]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
  E:
    states:
      true: the student explains the method clearly
      false: the student explains the method poorly
    observable: true
    parents: [U]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  G:
    about: the student's grade
    states:
      high: the student gets a high grade
      middle: the student gets a middle grade
      low: the student gets a low grade
    observable: true
    parents: [U, K]
    table:
      true, true: [0.6..0.7, 0.2..0.25]
      true, false: [0.3..0.4, 0.3..0.4]
      false, true: [0.1..0.2, 0.3..0.4]
      false, false: [0.02..0.08, 0.1..0.3]
