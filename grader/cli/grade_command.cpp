#include <unistd.h>

#include <iostream>

#include "cli/commands.hpp"
#include "course/attention.hpp"
#include "course/export/gradebooks.hpp"
#include "course/grade_class.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

struct GradeArguments {
    std::string source, output, roster, groups, column, overrides, shard;
    Strings only, shares;
    bool add = false, atDueTime = false, replaceMarks = false, individual = false,
         scalePart = false, newer = false;

    OutputRequest outputRequest() const {
        return {output, overrides, replaceMarks, individual, scalePart};
    }

    std::vector<Option> outputOptions() {
        return {{"-o,--output", "DIR", "Where the marks and reports go", &output, true},
                {"--overrides", "FILE",
                 "Extensions, manual points and adjustments (DIR/overrides.yaml applies too)",
                 &overrides},
                {"--replace-marks", "", "Export marks that differ from those the LMS already has",
                 &replaceMarks},
                {"--individual", "",
                 "Vouch that a Moodle download without its worksheet is not of teams", &individual},
                {"--scale-part", "", "Scale the part graded with --only to the LMS's maximum",
                 &scalePart}};
    }
};

Shard parseShard(const std::string& typed) {
    if (typed.empty()) return {};
    const Strings parts = split(typed, "/");
    if (parts.size() != 2) throw InputError("--shard " + typed + ": write K/N, such as 2/8");
    const auto count = static_cast<unsigned>(wholeNumber("--shard", parts[1], 1, 100'000));
    return {static_cast<unsigned>(wholeNumber("--shard", parts[0], 1, count)), count};
}

void printMarks(const std::vector<Result>& results) {
    if (results.empty()) return;
    std::size_t width = 7;
    for (const Result& result : results) width = std::max(width, widthOf(result.student.key));
    const auto cell = [](const std::string& text, const std::string& heading) {
        return format("  {:>{}}", text, std::max<std::size_t>(heading.size(), 6));
    };
    const Colour colour = colourFor(STDOUT_FILENO);
    const std::string totalHeading = "total/" + results[0].maxScore.decimal();
    std::string head = padded("student", width);
    for (const ProblemResult& problem : results[0].problems) head += cell(problem.id, problem.id);
    std::cout << paint(head + cell(totalHeading, totalHeading), Tone::Strong, colour) << '\n';
    for (const Result& result : results) {
        std::cout << padded(result.student.key, width);
        for (const ProblemResult& problem : result.problems) {
            const std::string text =
                cell(problem.hasError() ? "error" : problem.score.decimal(), problem.id);
            std::cout << paint(text, problem.score < problem.maxScore ? Tone::Warning : Tone::Plain,
                               colour);
        }
        const auto mark = markOf(result);
        std::cout << paint(cell(mark ? mark->decimal() : "-", totalHeading), Tone::Strong, colour)
                  << (result.standing == Standing::Graded ? "" : "  " + nameOf(result.standing))
                  << (result.withheld.empty() ? "" : "  withheld") << '\n';
    }
}

void printList(const std::string& heading, Strings lines) {
    constexpr std::size_t mostShown = 200;
    if (lines.empty()) return;
    if (lines.size() > mostShown) {
        const std::size_t more = lines.size() - mostShown;
        lines.resize(mostShown);
        lines.push_back(format("and {} more", more));
    }
    std::cout << '\n' << paint(heading, Tone::Strong, colourFor(STDOUT_FILENO)) << '\n';
    for (const std::string& line : lines) std::cout << "  - " << printableLine(line) << '\n';
}

Strings flagLines(const std::map<std::string, Strings>& studentsByFlag) {
    Strings lines;
    for (const auto& [flag, students] : studentsByFlag)
        lines.push_back(format(
            "{}: {}",
            students.size() <= 6 ? join(students, ", ") : countOf(students.size(), "student"),
            flag));
    return lines;
}

ExitStatus report(const ClassReport& graded, const fs::path& output) {
    printMarks(graded.results);
    std::map<std::string, Strings> flagged, waiting;  // students, by sentence
    Strings missing, slips;
    for (const Result& result : graded.results) {
        if (result.standing == Standing::Missing) missing.push_back(result.student.key);
        for (const ProblemResult& problem : result.problems) {
            if (const auto& slip = problem.nearMiss)
                slips.push_back(format("{}: {}, at {}", result.student.key, slip->edit,
                                       placeOf({slip->file, slip->line})));
        }
        for (const Doubt& flag : openFlags(result, graded.manifest.marks)) {
            if (flag.kind == DoubtKind::HandedInNothing) continue;
            (flag.kind == DoubtKind::AwaitsMarking ? waiting : flagged)[flag.sentence()].push_back(
                result.student.key);
        }
    }
    printList("Handed in nothing", missing);
    printList("Near misses", slips);
    printList("Need a look", flagLines(flagged));
    printList("Still to be marked", flagLines(waiting));
    printList("Files that belong to nobody", graded.manifest.unassigned);
    printList("No longer in the class, so moved to " + (output / "removed").string() +
                  " (--add keeps earlier batches)",
              graded.removed);
    printList("Marks that moved", graded.moved);
    printList("Before you import", graded.notices);
    std::cout << format(
        "\n{}{}. Marks: {}  Report: {}\n", countOf(graded.results.size(), "student"),
        graded.manifest.download == Lms::None ? "" : " from " + nameOf(graded.manifest.download),
        (output / "grades.csv").string(), (output / "index.html").string());
    Strings uploads;
    for (const std::string& name : graded.toUpload) uploads.push_back((output / name).string());
    if (graded.manifest.shard.count == 1)
        std::cout << "To send back: " << join(uploads, "  ") << '\n';
    const auto waits = [](const Result& result) { return !unmarkedCriteria(result).empty(); };
    if (std::ranges::any_of(graded.results, waits))
        std::cout << "To mark by hand: assay review " << shellWord(output.string()) << '\n';
    if (graded.errors.empty()) return ExitStatus::Done;
    std::cout.flush();
    throw GraderError(
        "the grader failed for some students, who got no new mark. Fix this and run the same "
        "command again:\n" +
        join(graded.errors, "\n"));
}

}  // namespace

Command gradeCommand(const Settings& settings) {
    auto arguments = std::make_shared<GradeArguments>();
    std::vector<Option> options = {
        {"source", "SOURCE", "The download or folder", &arguments->source, true}};
    append(options, arguments->outputOptions());
    append(options,
           {{"--roster", "FILE", "The class list as CSV, or the LMS's gradebook export",
             &arguments->roster},
            {"--column", "TITLE",
             "The assignment's column in that export (default: the rubric's title)",
             &arguments->column},
            {"--groups", "FILE", "Who is in which team, as CSV with a Group column",
             &arguments->groups},
            {"--add", "", "Add this batch to the work that DIR already holds", &arguments->add},
            {"--at-due-time", "", "Grade each git clone's last commit before the deadline",
             &arguments->atDueTime},
            {"--only", "ID",
             "Run just this sheet, problem or criterion, and rescore DIR's others; may be repeated",
             &arguments->only},
            {"--shard", "K/N", "Grade only the Kth of N stable shards; `merge` joins them",
             &arguments->shard}});
    return {
        "grade", "Grade a class: an LMS download or a folder of submissions",
        "assay grade submissions.zip -o out --roster roster.csv", options, [&settings, arguments] {
            const ClassRequest request{
                .source = arguments->source,
                .output = arguments->outputRequest(),
                .roster = arguments->roster,
                .groups = arguments->groups,
                .column = arguments->column,
                .shard = parseShard(arguments->shard),
                .batch = arguments->add ? Batch::Added : Batch::Whole,
                .isPartial = !arguments->only.empty(),
                .clones = arguments->atDueTime ? CloneState::AtDueTime : CloneState::WorkingTree};
            if (!fs::exists(request.source))
                throw InputError(arguments->source +
                                 ": there is no such file or folder; check the path");
            const GraderOptions graderOptions = settings.graderOptions();
            Grader grader(settings.rubric(), graderOptions, arguments->only);
            requireProtection(grader, graderOptions);
            return report(gradeClass(grader, request), arguments->output);
        }};
}

Command mergeCommand() {
    auto arguments = std::make_shared<GradeArguments>();
    std::vector<Option> options = {
        {"shards", "DIR", "The output folder of every shard", &arguments->shares, true}};
    append(options, arguments->outputOptions());
    options.push_back({"--newer", "", "Vouch that the shards' work and rubric are newer than DIR's",
                       &arguments->newer});
    return {"merge", "Join the shards of a class graded with --shard",
            "assay merge shard-1 shard-2 -o out", options, [arguments] {
                return report(
                    mergeShares({arguments->shares.begin(), arguments->shares.end()},
                                arguments->outputRequest(),
                                arguments->newer ? ShardOrder::Newer : ShardOrder::Unknown),
                    arguments->output);
            }};
}

}  // namespace assay
