format: 1
title: Fractions
seed: 1414213562

problems:
  - id: fraction
    title: Fraction
    files: [fraction.hpp, fraction.cpp]
    suite: [fraction_test.cpp]
    criteria:
      - {id: reduce, points: 2, checks: "Reducing.*", scoring: proportional, title: Lowest terms}
      - {id: add, points: 2, checks: "Adding.*", scoring: proportional, title: Adding}
      - {id: signs, points: 1, checks: "Signs.*", visibility: hidden, title: Negative fractions}

  - id: tests
    title: Your own tests
    files: [my_test.cpp]
    tests_of: fraction
    criteria:
      - {id: bugs, points: 3, checks: "bugs/*", scoring: proportional, title: Faults caught}
