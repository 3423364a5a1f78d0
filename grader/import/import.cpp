#include "import/import.hpp"

#include <utility>

#include "author/samples.hpp"
#include "author/verify.hpp"
#include "import/criteria.hpp"
#include "import/generated_checks.hpp"
#include "import/given_files.hpp"
#include "import/preconditions.hpp"
#include "import/public_part.hpp"
#include "import/starter_tests.hpp"
#include "report/wording.hpp"
#include "suite/suite_files.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

constexpr std::size_t longestReason = 300;

std::string reasonIn(const Evidence& evidence) {
    if (evidence.obstacle.empty()) return evidence.error;
    if (evidence.diagnostics.empty()) return evidence.obstacle;
    return format("{}: {}: {}", evidence.obstacle, placeOf(evidence.diagnostics[0].location),
                  evidence.diagnostics[0].message);
}

class Importer {
public:
    Importer(const CourseFolder& course, fs::path root, const GraderOptions& options)
        : course_(course),
          draft_(draftOf(course)),
          solution_(draft_.reference),
          root_(std::move(root)),
          options_(options) {}

    ImportReport run() && {
        // Until the checks are known, one criterion takes them all.
        for (DraftProblem& problem : draft_.problems) problem.criteria = {{"all", "all", 1, {"*"}}};
        const bool generates = draft_.problems[0].judge == DraftProblem::Judge::GeneratedChecks;
        if (generates) honourPreconditions();
        writeCode();
        if (generates) generateChecks();
        writeTests();
        try {
            placeData();
            writeCriteria();
        } catch (const GraderError& error) {
            if (!findProgram(options_.cxx)) throw;
            faults_.emplace_back(error.what());
        }
        writeFile(root_ / "rubric.yaml", rubricOf(draft_));
        addAdvice();
        append(faults_, draft_.faults);
        Strings given, leftOut;
        for (const fs::path& file : filesUnder(root_ / Assignment::templateFolder))
            given.push_back(file);
        for (const DraftProblem& problem : draft_.problems) append(given, givenToStudents(problem));
        for (const auto& [path, bytes] : draft_.unplaced) {
            if (!draft_.read.contains(path)) leftOut.push_back(path);
        }
        return {summary(), draft_.unbound, draft_.decisions, faults_, given, leftOut};
    }

private:
    void writeAll(const fs::path& folder, const Files& files) const {
        for (const auto& [path, bytes] : files) writeFile(root_ / folder / path, bytes);
    }

    Files emptied(const Strings& paths) const {
        Files solution, others = draft_.provided;
        for (const DraftProblem& problem : draft_.problems) {
            for (const std::string& path : problem.files)
                solution[path] = draft_.reference.at(path);
            others.insert(problem.tests.begin(), problem.tests.end());
        }
        std::erase_if(others, [](const auto& file) { return isOfFramework(file.first); });
        // Students get the starter's stubs, and the sample then shows only what needs no work.
        if (!draft_.stubs) solution = publicPartOf(solution, others, privateParts_);
        Files stubs;
        for (const std::string& path : paths)
            stubs[path] = stubOf(solution.at(path), rowOf(draft_.language), privateParts_);
        return stubs;
    }

    void writeCode() const {
        const fs::path given = Assignment::folderFor(Assignment::templateFolder, draft_.language);
        writeAll(Assignment::folderFor(Assignment::referenceFolder, draft_.language), solution_);
        for (const auto& [path, bytes] : draft_.provided)
            writeAll(languageOfFile(path) == nullptr ? Assignment::templateFolder : given,
                     {{path, bytes}});
        for (const DraftProblem& problem : draft_.problems) {
            Files stubs = emptied(problem.files);
            writeAll(given, draft_.stubs.value_or(stubs));
            stubs.begin()->second += "\n// expect-score: 0\n";
            writeAll(Assignment::samplesOf({.id = problem.id}) / "nothing_written", stubs);
        }
    }

    void writeTests() const {
        for (const DraftProblem& problem : draft_.problems)
            writeAll(fs::path(Assignment::checksFolder) / problem.id, problem.tests);
        writeFile(root_ / "rubric.yaml", rubricOf(draft_));
    }

    Evidence examineOwn(Grader& grader, const Problem& problem, const char* folder) const {
        return grader.examine(problem, grader.assignment().ownAnswer(
                                           folder, problem, problem.deliverables[0].language));
    }

    // True if the checks are now fewer, and so must be tried again.
    bool dropUnsound(GeneratedChecks& checks, int seedOffset) {
        Rubric rubric = loadRubric(root_ / "rubric.yaml");
        rubric.seed += seedOffset;
        Grader grader(rubric, options_);
        try {
            grader.checker();
        } catch (const GraderError& error) {
            return checks.dropUncompilable(error.what());
        }
        bool dropped = false;
        for (const CheckOutcome& outcome :
             examineOwn(grader, grader.rubric().problems[0], Assignment::referenceFolder).checks) {
            if (outcome.verdict == Verdict::Passed) continue;
            checks.dropCheck(outcome.name, shorten(outcome.failure.message, longestReason));
            dropped = true;
        }
        return dropped;
    }

    void generateChecks() {
        const LanguageRow& language = rowOf(draft_.language);
        if (language.toolkit != languages().front().toolkit) {
            throw InputError(
                format("{}: Assay writes no checks for {}; add cases as NAME.in, or start with "
                       "`assay new`",
                       course_.path.string(), language.title));
        }
        GeneratedChecks checks(draft_, root_);
        for (int offset = 0; offset < seedsTried;) {
            if (checks.isEmpty()) {
                draft_.unbound.insert(draft_.unbound.begin(), "");
                throw InputError(
                    format("{}: it has no tests, and no function or class that Assay can check by "
                           "itself. For a whole "
                           "program, add inputs as NAME.in; otherwise start with `assay new`{}",
                           course_.path.string(), join(draft_.unbound, "\n  ")));
            }
            for (auto& [path, text] : checks.files()) draft_.problems[0].tests[path] = text;
            writeTests();
            offset = dropUnsound(checks, offset) ? 0 : offset + 1;
        }
        if (checks.missMostOfSolution())
            draft_.faults.emplace_back(
                "The checks reach less than half of what students write; add checks for what could "
                "not be bound.");
    }

    void honourPreconditions() {
        Files given = draft_.stubs.value_or(Files());
        given.insert(draft_.provided.begin(), draft_.provided.end());
        for (const auto& [function, sentence, condition] : assertPreconditions(solution_, given)) {
            if (condition.empty()) {
                draft_.faults.push_back(
                    format("{}: its comment says \"{}\", and the checks may try other input; state "
                           "that with assert in reference/.",
                           function, sentence));
            } else {
                draft_.decisions.push_back(format(
                    "{}: is tried only where {}, as its comment says; reference/ now asserts that.",
                    function, condition));
            }
        }
    }

    std::vector<OfferedCheck> offeredTo(std::size_t index) const {
        Grader grader(loadRubric(root_ / "rubric.yaml"), options_);
        std::vector<OfferedCheck> offered =
            grader.examiner().checksOf(grader.rubric().problems[index]);
        std::erase_if(offered, [](const OfferedCheck& one) { return one.name == warningsCheck; });
        return offered;
    }

    // The suite's tests that the starter has, as running its own files lists them.
    std::set<std::string> listedByStarter(std::size_t index) {
        DraftProblem& problem = draft_.problems[index];
        const DraftProblem whole = problem;
        std::erase_if(problem.suite, [&](const std::string& path) {
            return !problem.starterTests.contains(path);
        });
        std::set<std::string> listed;
        if (!problem.suite.empty()) {
            for (const auto& [path, text] : problem.starterTests) problem.tests[path] = text;
            writeTests();
            try {
                for (const OfferedCheck& check : offeredTo(index)) listed.insert(check.name);
            } catch (const std::runtime_error& error) {
                draft_.decisions.push_back(
                    format("Every test is hidden, as the starter's could not be listed: {}",
                           shorten(error.what(), longestReason)));
            }
        }
        problem = whole;
        writeTests();
        return listed;
    }

    // Each run tells of the first file that it missed, so this goes on until none is new.
    void placeData() {
        constexpr int mostRounds = 50;
        for (std::size_t index = 0; index < draft_.problems.size(); ++index) {
            DraftProblem& problem = draft_.problems[index];
            const std::set<std::string> listed = listedByStarter(index);
            const std::vector<OfferedCheck> offered = offeredTo(index);
            problem.hiddenChecks = withheldFrom(problem, offered, listed);
            for (int round = 0, placed = 1; placed > 0 && round < mostRounds; ++round) {
                problem.criteria = criteriaFor(offered, {}, problem.hiddenChecks);
                writeTests();
                Grader grader(loadRubric(root_ / "rubric.yaml"), options_);
                placed = 0;
                for (const CheckOutcome& outcome :
                     examineOwn(grader, grader.rubric().problems[index],
                                Assignment::referenceFolder)
                         .checks) {
                    const bool isHidden =
                        problem.hiddenChecks.contains(outcome.name) ||
                        isLabelledHidden(*findBy(offered, &OfferedCheck::name, outcome.name));
                    for (const std::string& file : outcome.absentFiles)
                        placed +=
                            placeSoughtFile(draft_, problem, outcome.name, isHidden, file) ? 1 : 0;
                }
            }
        }
    }

    Strings givenToStudents(const DraftProblem& problem) const {
        Strings files;
        for (const auto& [path, bytes] : problem.tests) {
            const auto showsIt = [&, &file = path](const std::string& check) {
                return file.starts_with(check + ".");
            };
            const bool isGiven = path.starts_with("cases/")
                                     ? std::ranges::any_of(visible_, showsIt)
                                     : !path.starts_with(Assignment::hiddenDataFolder) &&
                                           problem.judge == DraftProblem::Judge::Suite &&
                                           !saysHidden(path);
            if (isGiven)
                files.push_back(format("{}/{}/{}", Assignment::checksFolder, problem.id, path));
        }
        return files;
    }

    void noteFaultsOfSolution(const Evidence& evidence) {
        if (!reasonIn(evidence).empty())
            throw GraderError("with the solution, " + reasonIn(evidence));
        for (const CheckOutcome& outcome : evidence.checks) {
            if (outcome.verdict != Verdict::Passed)
                faults_.push_back(format("The solution fails {}: {}", outcome.name,
                                         shorten(outcome.failure.message, longestReason)));
        }
    }

    void writeCriteria() {
        Grader grader(loadRubric(root_ / "rubric.yaml"), options_);
        grader.checker();
        const std::vector<Sample> samples = findSamples(grader);
        for (std::size_t index = 0; index < draft_.problems.size(); ++index) {
            const Problem& problem = grader.rubric().problems[index];
            noteFaultsOfSolution(examineOwn(grader, problem, Assignment::referenceFolder));
            append(faults_, findAbsentFiles(grader, problem));
            std::vector<Evidence> unwritten(2);
            forEachInParallel(unwritten.size(), grader.machine().jobs(), [&](std::size_t which) {
                unwritten[which] = which == 0
                                       ? grader.examine(problem, samples.at(index).task.answer)
                                       : examineOwn(grader, problem, Assignment::templateFolder);
            });
            const bool compiles = unwritten[0].obstacle.empty() && unwritten[0].diagnostics.empty();
            if (!compiles &&
                std::exchange(privateParts_, PrivateParts::Kept) == PrivateParts::Dropped) {
                faults_.clear();
                writeCode();
                return writeCriteria();
            }
            if (!unwritten[0].obstacle.empty())
                faults_.push_back("With its functions emptied, " + reasonIn(unwritten[0]));
            std::set<std::string> passed;
            for (const Evidence& evidence : unwritten) {
                for (const CheckOutcome& outcome : evidence.checks) {
                    if (outcome.verdict == Verdict::Passed) passed.insert(outcome.name);
                }
            }
            if (passed.size() == problem.checks().size()) {
                faults_.push_back(
                    format("{}: the starter code passes every check already; add one that needs "
                           "the student's work.",
                           problem.id));
            } else if (!passed.empty()) {
                draft_.decisions.push_back(
                    format("{}: unwritten code passes {}, such as {}. These earn points only "
                           "together with one that it fails.",
                           problem.id, countOf(passed.size(), "check"), *passed.begin()));
            }
            const std::vector<OfferedCheck> offered = offeredTo(index);
            draft_.problems[index].criteria =
                criteriaFor(offered, passed, draft_.problems[index].hiddenChecks);
            for (const OfferedCheck& check : offered) {
                if (!isLabelledHidden(check) &&
                    !draft_.problems[index].hiddenChecks.contains(check.name))
                    visible_.push_back(check.name);
            }
        }
    }

    void addAdvice() {
        Strings& decisions = draft_.decisions;
        if (draft_.problems[0].judge == DraftProblem::Judge::GeneratedChecks) {
            decisions.emplace_back(
                "Students must do what the solution does, also on empty, negative and extreme "
                "input. Where the "
                "handout promises better input, assert that in reference/. Where several answers "
                "are right, give the check a judge.");
        }
        if (!draft_.stubs) {
            decisions.emplace_back(
                privateParts_ == PrivateParts::Kept
                    ? "Read the stubs in student_template/. They keep the private members and "
                      "initialisers, as they do not compile without."
                    : "Read the stubs in student_template/. They keep the comments of your "
                      "headers.");
        }
        if (draft_.usesThreads)
            decisions.emplace_back("Threads are allowed, as the code uses them.");
        decisions.emplace_back(
            "Set the points in rubric.yaml. Students get every test there that is not `visibility: "
            "hidden`.");
    }

    std::string summary() const {
        Strings lines;
        for (const DraftProblem& problem : draft_.problems) {
            Rational points;
            for (const DraftCriterion& criterion : problem.criteria) points += criterion.points;
            const std::size_t count = problem.criteria.size();
            lines.push_back(
                format("  {}: students write {}; {} {} of {}, {} in all", problem.id,
                       join(problem.files, ", "), count, count == 1 ? "criterion" : "criteria",
                       problem.judge == DraftProblem::Judge::Suite   ? "your suite"
                       : problem.judge == DraftProblem::Judge::Cases ? "your cases"
                                                                     : "generated checks",
                       points.exact() + (points == 1 ? " point" : " points")));
        }
        return join(lines, "\n");
    }

    const CourseFolder& course_;
    Draft draft_;
    Files solution_;  ///< the reference, with its preconditions asserted
    fs::path root_;
    const GraderOptions& options_;
    PrivateParts privateParts_ = PrivateParts::Dropped;
    Strings faults_;
    Strings visible_;  ///< checks
};

}  // namespace

ImportReport importCourse(const CourseFolder& course, const fs::path& folder,
                          const GraderOptions& options) {
    requireEmptyFolder(folder);
    const bool existed = fs::exists(folder);
    try {
        return Importer(course, folder, options).run();
    } catch (...) {
        std::error_code ignored;
        for (const fs::path& entry : fs::directory_iterator(folder, ignored))
            fs::remove_all(entry, ignored);
        if (!existed) fs::remove(folder, ignored);
        throw;
    }
}

}  // namespace assay::importing
