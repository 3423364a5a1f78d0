format: 1
title: Statistics in Python
seed: 6120458837
packages: [python3-pytest, flake8]
problems:
  - id: stats
    title: Mean, median and mode
    files: [stats.py]
    program: {run: python3 stats.py}
    commands:
      unit: {run: python3 -m pytest --junitxml=report.xml test_stats.py, with: [test_stats.py], results: report.xml}
      edges: {run: python3 -m pytest --junitxml=report.xml test_edges.py, with: [test_edges.py], results: report.xml}
      style: flake8 stats.py
    criteria:
      - {id: functions, title: The three functions, points: 4, checks: "commands/unit/*", scoring: proportional}
      - {id: edges, title: Unusual lists, points: 2, checks: "commands/edges/*", visibility: hidden}
      - {id: program, title: The whole program, points: 3, checks: "cases/*", scoring: proportional}
      - {id: style, title: Style, points: 1, checks: commands/style, requires: functions}
