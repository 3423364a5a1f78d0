format: 1
title: A stack for any type
seed: 2718281828

problems:
  - id: stack
    title: Stack<T>
    files: [stack.hpp]
    criteria:
      - {id: order, points: 2, checks: Stack.LastInFirstOut, title: "Last in, first out"}
      - {id: size, points: 1, checks: Stack.Size, title: Size}
      - {id: empty, points: 1, checks: Stack.Empty, title: An empty stack, requires: order}
      - {id: text, points: 1, checks: Stack.Text, title: A stack of strings, visibility: hidden}
      - {id: memory, points: 1, checks: Stack.NoLeak, title: No leaks, requires: order}
      - {id: clean, points: 1, no_warnings: true, title: No warnings, requires: order}
