title: The commuter's phone
intro: A model of a commuter's journey takes one step a minute.
variables:
  A:
    about: the commuter's activity
    states: [walking, riding]
    next:
      walking: 0.6..0.9
      riding: 0.1..0.3
  M:
    about: the motion that a phone senses
    states: [jerky, smooth]
    parents: [A]
    table:
      walking: 0.7..0.9
      riding: 0.1..0.4
