title: The release
intro: A team must decide what to do with a new version of its software.
variables:
  B:
    states:
      true: the version has a serious bug
      false: the version has no serious bug
    table: 0.2..0.5
  T:
    states:
      true: the stress test fails
      false: the stress test passes
    parents: [B]
    table:
      true: 0.6..0.9
      false: 0.05..0.25
actions:
  release:
    means: send the version to every customer now
    utility: {true: -100..-70, false: 60..80}
  delay:
    means: hold the version back for a month
    utility: {true: 10..25, false: -15..0}
  pilot:
    means: send the version to a few customers first
    utility: {true: -25..-5, false: 30..45}
