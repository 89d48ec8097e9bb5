# A network of your own. quizgen also reads BIF, XMLBIF and Hugin NET files.
#
# A row gives the probability that the variable is true, for those states of its parents.
# One number is the same for every student. A range, such as 0.6..0.9, is drawn for each.

title: The greenhouse
intro: A gardener is checking on a greenhouse at the end of a summer's day.
variables:
  S:
    states: {true: the day was sunny, false: the day was dull}
    table: 0.6
  V:
    states: {true: the vent is stuck, false: the vent opens freely}
    table: 0.1..0.3
  H:
    states: {true: the greenhouse overheated, false: the greenhouse stayed cool}
    parents: [S, V]
    table:
      true, true: 0.8..0.9
      true, false: 0.2..0.4
      false, true: 0.2..0.3
      false, false: 0.05
  W:
    states: {true: the seedlings have wilted, false: the seedlings are upright}
    observable: true  # something that one sees, and so natural evidence
    parents: [H]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  D:
    states: {true: the compost is dry, false: the compost is moist}
    observable: true
    parents: [H]
    table:
      true: 0.7..0.9
      false: 0.2..0.4
