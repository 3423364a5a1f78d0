# Your decisions about single students. Assay reads this file at every run, and never changes it.
# Name a student as in the first column of grades.csv, or by id, login or e-mail address.
# A team's name stands for all its members.
format: 1
students:
#  some-student:
#    extension: 2026-12-08 23:59    # their own due time
#    days_late: 1                   # where the download gives no time, or the wrong one
#    excused: true
#    manual:
#      problem.criterion: {points: 1.5, comment: Clear names.}
#    criteria:                      # in place of an automatic mark
#      problem.criterion: {points: 1, comment: Regraded.}
#    adjustments:
#      - {points: -1, comment: Handed in by e-mail.}
#    attempt: 2                     # grade their work as it stood then
#    submission: resent/ann/        # corrected files
#    handed_in_as: anne             # a hand-in that the roster did not match
#    confirmed: true                # import a withheld mark as it stands
#    comment: Shown on their feedback page.
# ignore: [notes.pdf]               # files that are nobody's work
