# A test fixture: one criterion for each way of carrying a value or stating an expectation.
format: 1
problems:
  - id: types
    java: Types.java
    criteria:
      - {id: floating, points: 1, checks: Types.Floating}
      - {id: structs, points: 1, checks: Types.Structs}
      - {id: tuples, points: 1, checks: Types.Tuples}
      - {id: changed, points: 1, checks: Types.Changed}
      - {id: printed, points: 1, checks: Types.Printed}
      - {id: throws, points: 1, checks: Types.Throws}
      - {id: rapidcheck, points: 1, checks: Types.RapidCheck}
      - {id: googletest, points: 1, checks: Types.GoogleTest}
