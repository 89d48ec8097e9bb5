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
      true: the survey is favourable
      false: the survey is unfavourable
    parents: [W]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  drill:
    means: pay for the well alone
    utility: {true: 70..100, false: -90..-60}
  lease:
    means: lease the site to a water company
    utility: {true: 10..20, false: -5..5}
  share:
    means: share the well and its cost with a neighbour
    utility: {true: 35..55, false: -30..-15}
