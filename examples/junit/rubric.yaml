format: 1
title: A waiting line in Java
seed: 8341962057
problems:
  - id: line
    title: A line with room for so many
    files: [Line.java]
    suite: [LineTest.java]
    criteria:
      - {id: order, title: "First in, first out", points: 3, checks: "LineTest.Order.*", scoring: proportional}
      - {id: limits, title: Full and empty lines, points: 3, checks: "LineTest.Limits.*", scoring: proportional}
      - {id: reuse, title: Long use, points: 2, checks: "[reuse]", visibility: hidden}
  - id: tests
    title: Your own tests
    files: [MyLineTest.java]
    tests_of: line
    criteria:
      - {id: bugs, title: They catch our faulty lines, points: 2, checks: "bugs/*", scoring: proportional}
