format: 1
title: My assignment
seed: 4815162342

problems:
  - id: largest
    title: The largest value
    criteria:
      - {id: examples, points: 1, checks: Largest.Examples, title: Worked examples}
      - {id: random, points: 2, checks: Largest.Random, title: Random lists,
         hint: "what if every value is negative?"}
      - {id: empty, points: 1, checks: Largest.Empty, title: An empty list, requires: examples}
      - {id: long, points: 1, checks: Largest.Long, title: Long lists, visibility: hidden}
