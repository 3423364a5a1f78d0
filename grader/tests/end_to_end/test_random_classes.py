"""Random classes in every layout: each exported mark is the right one, or is withheld with a flag."""

import csv
import io
import random
import re
from dataclasses import dataclass, field

import pytest

from course import LATE, TITLE, Course, work, zipped
from support import grades, read_csv, rest_slow, write, write_zip

FIRST = ["Ann", "Bo", "Zoë", "Mary Ann", "Søren", "Li"]
LAST = ["Ash", "de la Birch", "O'Cedar", "Elm-Fir", "Núñez"]
SCALE = 5  # The LMS has the assignment out of 50.


@dataclass
class Person:
    first: str
    last: str
    number: int
    login: str
    team: str = ""
    in_lms: str = ""
    on_roster: bool = True

    name = property(lambda self: f"{self.first} {self.last}")
    sis = property(lambda self: f"S{self.number + 7000}")
    email = property(lambda self: f"{self.login}@example.test")


@dataclass
class Attempt:
    day: int
    largest: int | None
    twice: int | None
    packed: bool

    def files(self):
        files = work("", self.largest, self.twice) or {"notes.pdf": "only notes"}
        return {"hw.zip": zipped({"hw/" + name: text for name, text in files.items()})} if self.packed else files


@dataclass
class Party:
    """A student or a team, with their attempts in the first batch and in the second."""
    members: list
    group_id: int
    batches: list = field(default_factory=list)

    team = property(lambda self: self.members[0].team)


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def named(prefix, attempt):
    return {prefix + name: content for name, content in attempt.files().items()}


class Canvas:
    timed, keeps_attempts, scale, tells_namesakes, file = False, False, SCALE, True, "canvas.csv"

    def pack(self, party, attempt):
        member = party.members[-1]
        name = re.sub(r"\W", "", party.team or member.last + member.first).lower()
        return {f"{name}_{member.number}_{9000 + 10 * attempt.day + index}_{file}": content
                for index, (file, content) in enumerate(attempt.files().items())}

    def roster(self, people):
        return [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{TITLE} (5)"],
                ["    Points Possible", "", "", "", "", "50.00"],
                *([f"{who.last}, {who.first}", who.number, who.sis, who.login, "A", who.in_lms] for who in people)]

    def marks(self, rows, people):
        ids = {str(who.number): who.login for who in people}
        return [(ids[row["ID"]], row[f"{TITLE} (5)"]) for row in rows[1:]]


class Moodle(Canvas):
    file = "moodle.csv"

    def pack(self, party, attempt):
        who = party.members[0]
        name = f"{who.team.replace('_', ' ')}_{party.group_id}" if who.team else f"{who.name}_{who.number}"
        return named(name.replace("'", "") + "_assignsubmission_file/", attempt)

    def roster(self, people):
        teams = any(who.team for who in people)
        return [["Identifier", "Full name", "Email address", "Status", *["Group"] * teams, "Grade", "Maximum grade"],
                *([f"Participant {who.number}", who.name, who.email, "", *[who.team] * teams, who.in_lms, "50.00"]
                  for who in people)]

    def marks(self, rows, people):
        ids = {f"Participant {who.number}": who.login for who in people}
        return [(ids[row["Identifier"]], row["Grade"]) for row in rows]


class Blackboard(Canvas):
    timed, keeps_attempts, file = True, True, "blackboard.csv"
    heading = f"{TITLE} [Total Pts: 50 Score] |4095"

    def pack(self, party, attempt):
        who = party.members[0]
        prefix = f"Week_5_{who.team or who.login}_attempt_2026-12-{attempt.day:02}-12-00-00"
        receipt = {} if who.team or who.number % 2 else {prefix + ".txt": f"Name: {who.name} ({who.login})\n"}
        return named(prefix + "_", attempt) | receipt

    def roster(self, people):
        return [["Last Name", "First Name", "Username", "Student ID", self.heading],
                *([who.last, who.first, who.login, who.sis, who.in_lms] for who in people)]

    def marks(self, rows, people):
        return [(row["Username"], row[self.heading]) for row in rows]


class Brightspace(Blackboard):
    tells_namesakes, file = False, "brightspace.csv"

    def pack(self, party, attempt):
        who = party.members[0]
        name = who.team or ["", f"{who.login} ", f"{who.sis} - "][who.number % 3] + who.name
        date = [f"Dec {attempt.day}, 2026 1200 PM", f"{attempt.day} December 2026 1200"][attempt.day % 2]
        return named(f"{party.group_id + 500}-9 - {name} - {date}/", attempt)

    def roster(self, people):
        return [["OrgDefinedId", "Username", "Last Name", "First Name",
                 f"{TITLE} Points Grade <Numeric MaxPoints:50 Weight:5>", "End-of-Line Indicator"],
                *(["#" + who.sis, "#" + who.login, who.last, who.first, who.in_lms, "#"] for who in people)]

    def marks(self, rows, people):
        return [(row["Username"][1:], row[f"{TITLE} Points Grade"]) for row in rows]


class Clones(Canvas):
    """Folders as GitHub Classroom names them, with the marks going to Canvas."""

    def pack(self, party, attempt):
        who = party.members[0]
        return named(f"cs-1-week-5-{re.sub('[ _]', '-', who.team).lower() or who.login}/", attempt)


class Gradescope(Canvas):
    timed = True

    def pack(self, party, attempt):
        folder = f"submission_{party.group_id}{attempt.day:02}"
        self.metadata += f"{folder}:\n  :created_at: 2026-12-{attempt.day:02} 12:00:00 Z\n  :submitters:\n" + "".join(
            f'  - {{":name": "{who.name}", ":sid": {who.sis}, ":email": {who.email}}}\n' for who in party.members)
        return named(folder + "/", attempt) | {"submission_metadata.yml": self.metadata}


def random_class(chance, layout, adds):
    people = [Person(chance.choice(FIRST), chance.choice(LAST), 11 + index,
                     chance.choice(["u{}", "van_u{}", "a-b{}"]).format(index))
              for index in range(chance.randint(6, 12))]
    parties, rest, teams = [], chance.sample(people, len(people)), chance.random() < 0.5
    while rest:
        size = chance.randint(1, 3) if teams else 1
        # A group's id is often some other student's.
        party, rest = Party(rest[:size], 11 + len(parties)), rest[size:]
        name = chance.choice(["Team {}", "team_{}", "Gruppe {} B"]).format(len(parties) + 10) if teams else ""
        for member in party.members:
            member.team = name
        days = sorted(chance.sample(range(1, 12), chance.choice([0, 1, 1, 2, 3, 4]) if parties else 1))
        attempts = [Attempt(day, chance.choice([5, 5, 2, 0, None]), chance.choice([5, 5, 2, 0, None]),
                            chance.random() < 0.3) for day in days]
        # Without --add, a second download is of other students.
        cut = chance.randint(0, len(attempts)) if adds else chance.choice([0, len(attempts)])
        cut = cut if parties else 1
        party.batches = [batch if layout.keeps_attempts else batch[-1:] for batch in (attempts[:cut], attempts[cut:])]
        if not attempts and chance.random() < 0.4:
            party.members[0].in_lms = "33.00"
        parties.append(party)
    if not teams and chance.random() < 0.25:
        parties[0].members[0].on_roster = False
    return people, parties


def right_mark(attempts, timed):
    changes, answers = [], {}
    for attempt in attempts:
        brought = {name: points for name, points in (("largest", attempt.largest), ("twice", attempt.twice))
                   if points is not None}
        if not brought.items() <= answers.items():
            answers = answers | brought
            changes.append((max(attempt.day - 5, 0) if timed else 0, sum(answers.values())))
    in_time = [max(points - days, 0) for days, points in changes if days <= 3]
    return in_time[-1] if in_time else 0


@pytest.mark.parametrize("seed", rest_slow(range(12), quick=4))
@pytest.mark.parametrize("kind", [Canvas, Moodle, Blackboard, Brightspace, Clones, Gradescope])
def test_each_mark_is_right_or_withheld(tmp_path, kind, seed):
    chance, layout, adds = random.Random(f"{kind.__name__} {seed}"), kind(), seed % 2 == 0
    people, parties = random_class(chance, layout, adds)
    listed = [who for who in people if who.on_roster]
    course = Course(tmp_path, LATE if layout.timed else "")
    write(tmp_path, {"roster.csv": table(layout.roster(listed)),
                     "groups.csv": table([["Email", "Login", "Group"], *([w.email, w.login, w.team] for w in listed)])})
    has_teams = bool(parties[0].team)
    gives_groups = has_teams and kind not in (Moodle, Gradescope) and chance.random() < 0.8
    for batch in (0, 1):
        layout.metadata, files = "", {}
        for party in parties:
            for attempt in party.batches[batch]:
                files |= layout.pack(party, attempt)
        # A zip of one folder with one archive in it could as well be a class of one.
        if kind is Clones and len(files) == 1:
            files[next(iter(files)).split("/")[0] + "/twice.hpp"] = ""
        if files:
            write_zip(tmp_path / "in.zip", files)
            course.grade(None, "--roster", "roster.csv", *["--groups", "groups.csv"] * gives_groups,
                         *["--add"] * (adds and batch), source="in.zip")

    marks = layout.marks(read_csv(course.out / layout.file), people)
    exported = dict(marks)
    assert len(exported) == len(marks)
    names = [who.name for who in people]
    is_unclear = (has_teams and not gives_groups and kind not in (Moodle, Gradescope)
                  or len(listed) < len(people) or not layout.tells_namesakes and len(set(names)) < len(names))
    for party in parties:
        attempts = party.batches[0] + party.batches[1]
        for who in party.members:
            if who.login in exported:
                assert not who.in_lms, who
                assert exported[who.login] == str(layout.scale * right_mark(attempts, layout.timed)), who
            elif who.on_roster:
                rows = [row for row in grades(course.out).values() if row["id"] == who.sis or row["email"] == who.email]
                assert [(row["ready"], bool(row["flags"])) for row in rows] == [("no", True)], who
                # Withholding is no way out: it needs a cause.
                only_notes = attempts and all(each.largest is None and each.twice is None for each in attempts)
                mate_has_mark = layout.file == "canvas.csv" and any(mate.in_lms for mate in party.members)
                assert is_unclear or who.in_lms or mate_has_mark or only_notes, who
