format: 1
title: A small shell
seed: 5874301926
packages: [make, gcc]
limits: {processes: 16}
problems:
  - id: shell
    title: Commands, pipes and redirection
    files: [shell.c, Makefile]
    build: make
    program: {run: ./shell}
    commands:
      zombies: {run: bash no_zombies.sh, with: [no_zombies.sh]}
    criteria:
      - {id: commands, title: Commands, points: 3, checks: "cases/commands/*", scoring: proportional}
      - {id: plumbing, title: Pipes and redirection, points: 4, checks: "cases/plumbing/*", scoring: proportional}
      - {id: zombies, title: Every child is waited for, points: 1, checks: commands/zombies, requires: commands}
