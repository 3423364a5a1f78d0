format: 1
title: Spread
seed: 1
problems:
  - id: spread
    title: The spread of a list
    files: [spread.c, Spread.java]
    program: {cases: cases, layout_only: 50%}
    criteria:
      - id: small
        title: The examples
        points: 2
        checks: cases/small/*
        scoring: proportional
      - id: random
        title: Random lists
        points: 3
        checks: Spread.Random
      - id: edges
        title: Extreme values
        points: 3
        checks: cases/edges/*
        scoring: proportional
        visibility: hidden
        hint: How large can the difference of two ints be?
        hint_requires: small
      - id: growth
        title: One pass over the list
        points: 2
        checks: Spread.Growth
        requires: random
        tiers: {n: 1, n^2: 1/2}
