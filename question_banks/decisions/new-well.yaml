title: The new well
intro: A farmer needs more water and has a site in mind for a well.
variables:
  W:
    states:
      true: there is water under the site
      false: the site is dry
    table: 0.3..0.7
  S:
    states:
      true: a survey is favourable
      false: a survey is unfavourable
    parents: [W]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  drill:
    means: pay for the well alone
    utility: {true: 70..100, false: -90..-60}
  abandon:
    means: give up the idea
    utility: {true: 0, false: 0}
  share:
    means: share the well and its cost with a neighbour
    utility: {true: 35..55, false: -30..-15}
