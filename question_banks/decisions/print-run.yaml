title: The print run
intro: A publisher must decide how many copies of a first novel to print.
variables:
  D:
    states:
      true: demand is high
      false: demand is low
    table: 0.3..0.6
  R:
    states:
      true: the first review is warm
      false: the first review is cool
    parents: [D]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
actions:
  large:
    means: print 20,000 copies
    utility: {true: 80..100, false: -70..-40}
  small:
    means: print 2,000 copies
    utility: {true: 15..30, false: 5..10}
  medium:
    means: print 8,000 copies
    utility: {true: 55..70, false: -20..-5}
