"""Random terms of hand-ins, rubric edits, decisions and partial runs. After each step, every exported mark is
that of a simple model, and a mark is withheld only where the model sees a cause."""

import random
import shutil
from dataclasses import dataclass, field

import pytest
import yaml

from browser import Review
from support import assay, grades, read_csv, rest_slow, write

DUE, CUTOFF = 5, 3
CASES = {"small": 3, "big": 300}
# Each prints twice its input, up to a limit.
LIMITS = [0, 10, 1000]
LOGINS = ["ann", "bo", "cy", "di", "ed", "fay"]


def program(limit):
    return ("#include <stdio.h>\n"
            f'int main(void) {{ int n; scanf("%d", &n); printf("%d\\n", n < {limit} ? 2 * n : 0); }}\n')


@dataclass
class Problem:
    file: str
    name: str
    points: dict = field(default_factory=lambda: {"small": 2, "big": 2})
    needs_small: bool = False
    wrong_case: str = ""  # Its answer file has 0, by the instructor's mistake.

    def passes(self, limit, case):
        return (CASES[case] < limit) != (case == self.wrong_case)


@dataclass
class Party:
    """A student or a team. An attempt is known by its day, which never changes."""
    members: list
    attempts: dict = field(default_factory=dict)
    chosen: int | None = None
    points: dict = field(default_factory=dict)
    maxima: dict = field(default_factory=dict)  # What each of those was given out of.
    correction: int | None = None  # The limit of the instructor's b.c.

    def days_with_work(self):
        days = sorted(self.attempts)
        return [day for before, day in zip([None] + days, days) if self.attempts.get(before) != self.attempts[day]]

    def answer(self, day, index):
        """The second problem requires the first, so both files are its answer."""
        if index == 1 and self.correction is not None:
            return self.attempts[max(self.attempts)][0], self.correction
        return self.attempts[day][:index + 1]


class Term:
    def __init__(self, folder, chance, rule):
        self.folder, self.out, self.chance, self.rule = folder, folder / "out", chance, rule
        self.problems = [Problem("a.c", "first"), Problem("b.c", "second")]
        self.team, self.team_name = Party(["ann", "bo"]), "Red"
        self.parties = [self.team, Party(["di"]), Party(["ed"]), Party(["fay"])]
        self.days_late = {login: {} for login in LOGINS}
        self.due = dict.fromkeys(LOGINS, DUE)
        self.adjusted = dict.fromkeys(LOGINS, 0)
        self.written = {}  # Only corrections, and fay's decisions, are in the overrides file.
        self.replaced = {}  # The files for which each student's correction was given.
        self.not_run, self.ungraded, self.has_added = set(), set(), False
        self.lacked = set()  # The senders whose last attempt the download has left out.
        for party in self.parties:
            self.add_attempt(party)
        self.grade()

    # The model

    def lateness(self, login, day):
        return self.days_late[login].get(day, max(day - self.due[login], 0))

    def eligible(self, party, login):
        days = party.days_with_work()
        if party.chosen:
            return [max(day for day in days if day <= party.chosen)]
        days = [day for day in days if self.lateness(login, day) <= CUTOFF] or days
        if self.rule == "latest":
            return days[-1:]
        return [day for day in days if party.attempts[day] == self.replaced.get(login)] or days

    def counted(self, party, login):
        return max(self.eligible(party, login), key=lambda day: (
            self.earned(party, login, day, {}), self.lateness(login, day) == 0, day))

    def earned(self, party, login, day, given):
        earned = 0
        for index, problem in enumerate(self.problems):
            limits = party.answer(day, index)
            passed = {case: problem.passes(limits[index], case) for case in CASES}
            passed["big"] &= passed["small"] or not problem.needs_small
            passed["big"] &= index == 0 or self.problems[0].passes(limits[0], "small")
            for case in CASES:
                earned += given.get((problem.name, case, limits), problem.points[case] * passed[case])
        late = self.lateness(login, day)
        return 0 if late > CUTOFF else max(earned - late, 0)

    def best(self, party, login):
        return max(self.earned(party, login, day, party.points) for day in self.eligible(party, login))

    def mark(self, party, login):
        return max(self.best(party, login) + self.adjusted[login], 0)

    def outlives_correction(self, party, login):
        return login in self.replaced and any(party.attempts[day] != self.replaced[login]
                                              for day in (self.counted(party, login), max(party.attempts)))

    def has_other_maximum(self, party, login):
        day = self.counted(party, login)
        return any(party.points.get(key) and party.maxima[key] != maximum
                   for index, problem in enumerate(self.problems) for case, maximum in problem.points.items()
                   for key in [(problem.name, case, party.answer(day, index))])

    def is_in_doubt(self, party, login):
        day = self.counted(party, login)
        answers = {(problem.name, party.answer(day, index)) for index, problem in enumerate(self.problems)}
        return (self.not_run or login in self.ungraded or self.outlives_correction(party, login)
                or self.has_other_maximum(party, login) or party.members[0] in self.lacked
                or self.earned(party, login, day, party.points) < self.best(party, login)
                or any((name, answer) not in answers for name, _, answer in party.points)
                or self.due[login] > DUE and self.lateness(login, day) > max(day - self.due[login], 0)
                or day not in self.days_late[login] and any(other < day for other in self.days_late[login]))

    def exported(self):
        return {row["Username"]: row["Term"] for row in read_csv(self.out / "blackboard.csv")}

    def check(self):
        """Gives the number of marks that were exported."""
        exported = self.exported()
        rows = grades(self.out)
        for party in self.parties:
            for login in party.members:
                row = rows[self.key(login)]
                if login in exported:
                    assert exported[login] == str(self.mark(party, login)), (login, party, row)
                    assert not self.outlives_correction(party, login), (login, party, row)
                    assert not self.has_other_maximum(party, login), (login, party, row)
                    assert row["out_of"] == str(sum(sum(problem.points.values()) for problem in self.problems))
                else:
                    assert row["flags"] and self.is_in_doubt(party, login), (login, party, row)
        return len(exported)

    # Runs

    def key(self, login, out=None):
        return next((key for key, row in grades(out or self.out).items() if row["name"] == login), None)

    def write_inputs(self, attempts):
        shutil.rmtree(self.folder / "hw", ignore_errors=True)
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        problems = []
        for index, problem in enumerate(self.problems):
            needs = ["small"] * problem.needs_small + [f"{self.problems[0].name}.small"] * index
            problems.append({"id": problem.name, "files": [problem.file], "program": True, "criteria": [
                {"id": case, "points": points, "checks": f"cases/{case}"}
                | ({"requires": needs} if case == "big" and needs else {}) for case, points in problem.points.items()]})
            for case, number in CASES.items():
                write(self.folder / "hw/testcases" / problem.name / "cases", {
                    f"{case}.in": f"{number}\n", f"{case}.ans": f"{2 * number * (case != problem.wrong_case)}\n"})
        late = {"due": f"2020-03-{DUE:02} 23:59", "time_zone": "UTC", "penalty_per_day": 1, "cutoff_days": CUTOFF,
                "attempt": self.rule}
        write(self.folder, {
            "hw/rubric.yaml": yaml.safe_dump({"format": 1, "title": "Term", "late": late, "problems": problems}),
            "teams.csv": "Name,Username,Group\n" + "".join(
                f"{login},{login},{self.team_name * (party is self.team)}\n"
                for party in self.parties for login in party.members)})
        for party, day in attempts:
            write(self.folder / "in", {
                f"Term_{party.members[0]}_attempt_2020-03-{day:02}-12-00-00_{problem.file}": program(limit)
                for problem, limit in zip(self.problems, party.attempts[day])})

    def run(self, out, *arguments, attempts=None):
        self.write_inputs(attempts or [(party, day) for party in self.parties for day in party.attempts])
        assay("grade", "in", "-o", out, "--rubric", "hw", "--roster", "teams.csv", "--groups", "teams.csv", *arguments,
              cwd=self.folder, status=0)

    def grade(self, attempts=None):
        self.run("out", attempts=attempts)
        self.not_run, self.ungraded, self.has_added = set(), set(), False

    def grade_only(self):
        problem = self.chance.choice(self.problems)
        self.run("out", "--only", problem.name + self.chance.choice(["", ".small", ".big"]))
        self.not_run.discard(problem.file)
        self.ungraded, self.has_added = set(), False

    def grade_in_shares(self, attempts=None):
        if self.has_added:
            self.grade()
        shares = [self.folder / f"share-{number}" for number in (1, 2)]
        for number, share in enumerate(shares, 1):
            shutil.rmtree(share, ignore_errors=True)
            self.run(share, "--shard", f"{number}/2", attempts=attempts)
        # A share knows nothing of earlier decisions, so it may grade another attempt than counts.
        self.not_run = set()
        self.ungraded = {login for party in self.parties for login in party.members
                         if party.chosen or self.days_late[login] or self.due[login] != DUE
                         or login in self.replaced or attempts and len(party.attempts) > 1}
        if not self.team.points and not self.ungraded & set(self.team.members):
            self.give_points(self.team, "ann", next(share for share in shares if self.key("ann", share)))
        assay("merge", *shares, "-o", "out", "--newer", cwd=self.folder, status=0)

    def regrade(self):
        self.chance.choice([self.grade, self.grade_only, self.grade_only, self.grade_in_shares])()

    # Steps

    def add_attempt(self, party):
        day = self.chance.choice([day for day in range(3, 20) if day not in party.attempts][:7])
        party.attempts[day] = (self.chance.choice(LIMITS), self.chance.choice(LIMITS))
        return day

    def hand_in(self):
        party = self.chance.choice(self.parties)
        day = self.add_attempt(party)
        if self.chance.random() < 0.5:
            return self.regrade()
        self.run("out", "--add", attempts=[(party, day)])
        self.not_run, self.ungraded, self.has_added = set(), set(), True

    def download_only_latest(self):
        latest = [(party, max(party.attempts)) for party in self.parties]
        self.grade_in_shares(latest)
        self.check()
        self.grade(latest)

    def download_an_older_one(self):
        self.grade()
        older = [(party, day) for party in self.parties for day in sorted(party.attempts)[:-1] or party.attempts]
        self.lacked = {party.members[0] for party in self.parties if len(party.attempts) > 1}
        self.grade(older)
        self.check()
        self.lacked = set()
        self.grade()

    def merge_old_shares(self):
        """They are refused, or else the marks are still the model's."""
        if (self.folder / "share-1").exists():
            done = assay("merge", "share-1", "share-2", "-o", "out", cwd=self.folder)
            assert done.returncode == 0 or "the shards" in done.stderr
            if done.returncode == 0:
                self.ungraded = set(LOGINS)
                self.check()
                self.grade()

    def rename_team(self):
        self.team_name = self.team_name[::-1]
        self.regrade()

    def correct(self):
        party = self.chance.choice(self.parties)
        if self.is_unsettled(party):
            self.grade()
        self.replaced = {login: party.attempts[self.counted(party, login)] for login in party.members}
        party.correction = self.chance.choice(LIMITS)
        write(self.folder, {"resent/b.c": program(party.correction)})
        self.write_override(party.members[0], "submission", "resent")
        self.grade()

    def join_team(self):
        self.team.members = ["ann", "bo", "cy"]
        if "ann" in self.replaced:
            self.replaced["cy"] = self.replaced["ann"]
        self.regrade()

    def edit_rubric(self):
        problem, case = self.chance.choice(self.problems), self.chance.choice(list(CASES))
        edit = self.chance.choice(["points", "points", "requires", "case", "case", "name"])
        if edit == "points":
            problem.points[case] = self.chance.randint(1, 6)
        elif edit == "requires":
            problem.needs_small = not problem.needs_small
        elif edit == "case":
            problem.wrong_case = "" if problem.wrong_case else case
            self.not_run.add(problem.file)
        else:
            problem.name = problem.name.swapcase()
        self.regrade()

    def decide(self, login, action, out=None, **fields):
        key = self.key(login, out)
        with Review(out or self.out) as review:
            review.change(key, action, **fields)

    def give_points(self, party, login, out=None):
        index, case, points = self.chance.randrange(2), self.chance.choice(list(CASES)), self.chance.randint(0, 1)
        name = self.problems[index].name
        self.decide(login, "points", out, criterion=f"{name}.{case}", points=str(points))
        key = name, case, party.answer(self.counted(party, login), index)
        party.points[key], party.maxima[key] = points, self.problems[index].points[case]

    def write_override(self, login, key, value):
        self.written.setdefault(login, {})[key] = value
        write(self.out, {"overrides.yaml": yaml.safe_dump({"students": self.written})})

    def is_unsettled(self, party):
        """Whether the work that is shown may be other than that which will count."""
        return (self.rule == "best" or party.correction is not None) and (
            self.not_run or self.ungraded & set(party.members))

    def make_decision(self):
        party = self.chance.choice(self.parties)
        if self.is_unsettled(party):
            return self.grade()
        login = self.chance.choice(party.members)
        written = self.written.get("fay", {})
        day, days = self.counted(party, login), self.chance.randint(0, 1)
        kind = self.chance.choice(["days_late", "days_late", "attempt", "points", "points", "extension", "adjust"])
        if kind == "days_late" and day > self.due[login]:
            if login != "fay":
                self.days_late[login][day] = days
                self.decide(login, "days_late", value=str(days))
            elif written.get("days_late") != days:
                self.days_late[login] = {day: days}
                self.write_override(login, "days_late", days)
                self.regrade()
        elif kind == "attempt":
            number = self.chance.randint(1, len(party.attempts))
            if login == "fay" and written.get("attempt") == number:
                return
            party.chosen = sorted(party.attempts)[number - 1]
            if login == "fay":
                self.write_override(login, "attempt", number)
                return self.regrade()
            self.decide(login, "attempt", value=str(number))
            self.ungraded |= set(party.members)
        elif kind == "extension":
            until = self.chance.choice([2, 6, 7, 8, 9])
            self.due[login] = max(until, DUE)
            self.decide(login, "extension", value=f"2020-03-{until:02} 23:59")
            self.ungraded.add(login)
        elif kind == "adjust":
            self.adjusted[login] -= 1
            self.decide(login, "adjust", points="-1", text="Sent by e-mail.")
        else:
            self.give_points(party, login)

    def change_only_the_teams(self):
        """The last step. Whatever is written for the team, and wherever, no new mark may come of a new team list."""
        def grade_with(teams, *arguments):
            write(self.folder, {"teams.csv": "Name,Username,Group\n" + "".join(
                f"{login},{login},{teams.get(login, '')}\n" for party in self.parties for login in party.members)})
            return assay("grade", "in", "-o", "out", "--rubric", "hw", "--roster", "teams.csv", "--groups", "teams.csv",
                         *arguments, cwd=self.folder)

        def write_for_team(reason):
            entry = {"adjustments": [{"points": 2, "comment": reason}], "extension": "2020-03-30 23:59",
                     "criteria": {f"{self.problems[0].name}.small": 1}}[kind]
            write(self.folder, {"named.yaml": yaml.safe_dump({"students": {self.team_name: {kind: entry}}})})

        self.grade()
        (self.out / "overrides.yaml").unlink()
        kind = self.chance.choice(["adjustments", "extension", "criteria"])
        teams = dict.fromkeys(self.team.members, self.team_name) | {"di": "Blue"}
        write_for_team("Tidy.")
        assert grade_with(teams, "--overrides", "named.yaml").returncode == 0
        before = self.exported()
        write_for_team("Very tidy.")
        swapped = dict.fromkeys(self.team.members, "Blue") | {"di": self.team_name}
        assert "is another now" in grade_with(swapped).stderr
        write_for_team("Tidy.")
        assert grade_with(teams | {"ann": ""}).returncode == 0
        assert self.exported().items() <= before.items() and "bo" not in self.exported()


@pytest.mark.parametrize("seed", rest_slow(range(40)))
def test_each_exported_mark_is_the_models_after_every_step(tmp_path, seed):
    chance = random.Random(seed)
    term = Term(tmp_path, chance, "best" if seed % 2 else "latest")
    assert term.check() == 5
    steps = [term.hand_in] * 6 + [term.make_decision] * 9 + [term.edit_rubric] * 3 + [
        term.join_team, term.correct, term.download_only_latest, term.download_an_older_one, term.merge_old_shares,
        term.rename_team]
    chance.shuffle(steps)
    exported = 0
    for step in steps:
        print(step.__name__)
        step()
        exported += term.check()
    assert exported >= len(steps)
    term.change_only_the_teams()
