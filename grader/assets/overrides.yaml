# Your decisions about single students. Assay reads this file at every run, and never changes it.
# Name a student as in the first column of grades.csv, or by id, login or e-mail address.
format: 1
students:
#  some-student:
#    extension: 2026-12-08 23:59    # their own due time
#    days_late: 1                   # where the download gives no time, or the wrong one
#    excused: true
#    manual:
#      problem.criterion: {points: 1.5, comment: Clear names.}
#    adjustments:
#      - {points: -1, comment: Handed in by e-mail.}
#    comment: Shown on their feedback page.
