title: The horse at the stables
intro: A vet is making a routine visit to a horse at a riding school.
variables:
  A:
    states:
      true: the hoof has an abscess
      false: the hoof has no abscess
    table: 0.05..0.15
  S:
    states:
      true: a tendon is strained
      false: no tendon is strained
    table: 0.1..0.3
  H:
    states:
      true: the hoof feels hot
      false: the hoof feels cool
    observable: true
    parents: [A]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  B:
    states:
      true: the pulse in the foot is bounding
      false: the pulse in the foot is normal
    observable: true
    parents: [A]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
  W:
    states:
      true: the leg is swollen
      false: the leg is not swollen
    observable: true
    parents: [S]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
  L:
    states:
      true: the horse is limping
      false: the horse is walking soundly
    observable: true
    parents: [A, S]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.5..0.7
      false, false: 0.02..0.08
  R:
    states:
      true: the horse is put on stable rest
      false: the horse is cleared for riding
    observable: true
    parents: [L]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  U:
    about: the result of the tendon scan
    states:
      abnormal: the tendon scan is abnormal
      unclear: the tendon scan is unclear
      normal: the tendon scan is normal
    observable: true
    parents: [S]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
