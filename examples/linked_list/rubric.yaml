format: 1
title: A linked list
points: 10
seed: 6120398457

problems:
  - id: list
    title: A singly linked list
    file: int_list.cpp
    forbid: {headers: [list, forward_list, deque, memory]}
    criteria:
      - {id: operations, points: 3, checks: List.Operations, title: "Pushing, popping and reversing",
         hint: "after each change, is tail still the last node?"}
      - {id: empty, points: 1, checks: List.PopWhenEmpty, title: Popping an empty list throws}
      - {id: copying, points: 2, checks: List.Copying, title: Copies are independent,
         requires: operations, hint: "a copy needs nodes of its own, and a = a must do no harm."}
      - {id: leaks, points: 2, checks: List.Leaks, title: Every node is deleted, requires: copying}
      - {id: growth, points: 1, checks: List.Growth, title: n calls of pushBack take O(n),
         tiers: {n: 1}, requires: operations}
      - {id: style, points: 1, manual: true, title: Clear code without repetition}
