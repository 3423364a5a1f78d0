format: 1
title: Recursion and dynamic programming
points: 30
seed: 7304186529
near_miss: 60%

limits: {cases: 150, step_factor: 1000, memory_mb: 512, stack_mb: 256}

sheets:
  - id: hw12
    points: 20
    problems:
      - id: choose
        title: Recursive choose
        java: Choose.java
        points: 4
        criteria:
          - {id: edges, points: 0.5, checks: Choose.Edges, title: The edges of the triangle,
             hint: "in how many ways can you choose none of n things, or all of them?",
             hint_for: [wrong-answer, stack-overflow, step-limit]}
          - {id: table, points: 1, checks: Choose.Table, title: Rows 0 to 9}
          - {id: larger, points: 1.25, checks: Choose.UpToTwenty, title: Rows 10 to 20,
             hint: "factorials overflow long before their quotient does. Pascal's rule only adds.",
             hint_for: [wrong-answer, undefined-behaviour], hint_requires: table}
          - {id: recursion, points: 1, checks: Choose.Recurses, title: Recurses by Pascal's rule,
             requires: [edges, table]}
          - {id: again, points: 0.25, checks: Choose.Again, title: The same answer when called again,
             requires: table}
          - {id: memo, points: 0, checks: Choose.Memoises, title: "Challenge: memoised up to n = 66",
             requires: recursion, extra_credit: true}

      - id: maze
        title: Maze solving
        java: Maze.java
        points: 7
        criteria:
          - {id: examples, points: 1, checks: Maze.Examples, title: Worked examples}
          - {id: square, points: 1.75, checks: Maze.Square, title: Square mazes,
             hint: "a path may have to go up or left, and a dead end must be unmarked again.",
             hint_for: wrong-answer}
          - {id: oblong, points: 1.5, checks: Maze.Oblong, title: Oblong mazes,
             hint: "check where you use rows and where cols.",
             hint_for: [wrong-answer, memory-error, exception], hint_requires: square}
          - {id: loops, points: 1, checks: [Maze.Loops, Maze.NoWayThrough], scoring: proportional,
             title: "Loops, and no way through", requires: examples,
             hint: "never step onto a cell of the current path.",
             hint_for: [stack-overflow, step-limit]}
          - {id: recursion, points: 1, checks: Maze.Recurses, title: Searches recursively,
             requires: examples}
          - {id: letter, points: 0.5, checks: Maze.LetterSize, title: The 380 × 285 maze,
             visibility: hidden}
          - {id: again, points: 0.25, checks: Maze.Again, title: The same answer when called again,
             requires: examples}

      - id: nqueens
        title: N queens
        java: NQueensPuzzle.java
        points: 9
        advice:
          - {loop_variables: [i, j], message: "names such as row and col say more than i and j"}
        criteria:
          - {id: small, points: 1.5, checks: [Queens.Four, Queens.Five], scoring: proportional,
             title: "Valid boards for n = 1, 4 and 5",
             hint: "when the rows below cannot be filled, try the next column.",
             hint_for: wrong-answer}
          - {id: larger, points: 2.75, checks: [Queens.Larger, Queens.Searches],
             title: Valid boards for n = 6 to 14,
             hint: "a queen attacks along both diagonals.", hint_for: wrong-answer}
          - {id: first, points: 2, checks: Queens.First, title: The first solution,
             requires: [small, larger], visibility: hidden,
             hint: "try columns in increasing order, and stop at a full board."}
          - {id: impossible, points: 1, checks: Queens.Impossible, title: No solution for n = 2 and 3,
             requires: small}
          - {id: recursion, points: 1.5, checks: [Queens.Recurses, Queens.Searches],
             title: Backtracks recursively, requires: small}
          - {id: again, points: 0.25, checks: Queens.Again, title: The same answer when called again,
             requires: small}

  - id: vankin
    points: 10
    problems:
      - id: mile
        title: Vankin's Mile
        java: VankinsMile.java
        points: 5
        criteria:
          - &examples {id: examples, points: 0.5, checks: Mile.Examples, title: Worked examples}
          - &random {id: random, points: 1.5, checks: Mile.Random, title: Random boards,
             hint: "the token may start anywhere, and stops only by leaving the board.",
             hint_for: wrong-answer}
          - &negative {id: negative, points: 0.5, checks: Mile.Negative*,
             title: Boards where every game loses,
             hint: "the token has to be placed. What does your best score start at?",
             hint_for: wrong-answer}
          - &large {id: large, points: 0.5, checks: Mile.Large*, title: Large values and boards,
             visibility: hidden, hint: "n reaches 256, and a sum of values near 10⁹ outgrows an int.",
             hint_for: [wrong-answer, undefined-behaviour, memory-error, exception],
             hint_requires: random}
          - &growth {id: growth, points: 1.25, checks: Mile.Growth, title: Grows like n²,
             tiers: {n^2: 1, n^3: 1/2}, requires: examples,
             hint: "work out each square's best score once, from those of its neighbours.",
             hint_for: [growth, step-limit]}
          - &analysis {id: analysis, points: 0.5, checks: Mile.Growth, stated_bound: true,
             title: States its true running time, requires: examples}
          - &again {id: again, points: 0.25, checks: Mile.Again,
             title: The same answer when called again, requires: examples}

      - id: kilometer
        title: Vankin's Kilometer
        java: VankinsKilometer.java
        points: 5
        criteria:
          - {<<: *examples, checks: Kilometer.Examples}
          - {<<: *random, checks: [Kilometer.Random, Kilometer.LeftExit],
             hint: "the token may leave by the left edge too, and never lands on a square twice."}
          - {<<: *negative, checks: Kilometer.Negative*}
          - {<<: *large, checks: Kilometer.Large*}
          - {<<: *growth, checks: Kilometer.Growth}
          - {<<: *analysis, checks: Kilometer.Growth}
          - {<<: *again, checks: Kilometer.Again}
