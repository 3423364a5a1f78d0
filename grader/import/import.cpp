#include "import/import.hpp"

#include <utility>

#include "assay/protocol.hpp"
#include "author/coverage.hpp"
#include "author/package.hpp"
#include "author/samples.hpp"
#include "author/verify.hpp"
#include "import/build_lines.hpp"
#include "import/course_layout.hpp"
#include "import/criteria.hpp"
#include "import/data_placement.hpp"
#include "import/generated_checks.hpp"
#include "import/input_checks.hpp"
#include "import/java_checks.hpp"
#include "import/junit_draft.hpp"
#include "import/made_starter.hpp"
#include "import/observation.hpp"
#include "import/preconditions.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

class Importer {
public:
    Importer(const CourseFolder& course, const fs::path& root, const GraderOptions& options,
             Builder builder)
        : course_(course),
          builder_(builder),
          draft_(draftOf(course, builder)),
          folder_(draft_, root, options) {}

    /// Whether a run has shown that the solution fails as it was built, and the course has a build.
    bool mayNeedCoursesBuild() const {
        const auto isAssays = [](const DraftProblem& problem) {
            return problem.judge == DraftProblem::Judge::Suite ||
                   problem.judge == DraftProblem::Judge::Cases;
        };
        if (draft_.language == Language::Java && hasJunitTests(course_)) return solutionFails_;
        return solutionFails_ && draft_.language != Language::Other &&
               std::ranges::any_of(draft_.problems, isAssays) &&
               std::ranges::any_of(draft_.problems, [&](const DraftProblem& problem) {
                   return problem.hasCommandLines() || !courseBuildsIn(draft_.course, "").empty();
               });
    }

    bool solutionFails() const { return solutionFails_ || !draft_.testsLeftOut.empty(); }

    ImportReport run() {
        observeCourse(draft_, course_.path, folder_.options(), builder_);
        // Until the checks are known, one criterion takes them all.
        for (DraftProblem& problem : draft_.problems) problem.criteria = {{"all", "all", 1, {"*"}}};
        const bool generates = draft_.problems[0].isGenerated();
        if (generates) honourPreconditions();
        folder_.save();
        if (draft_.problems[0].judge == DraftProblem::Judge::LikeReference) {
            chooseJavaChecks(folder_, course_.path);
        } else if (generates) {
            generateChecks();
        }
        Strings given;
        try {
            allowProcessesIfUsed();
            for (std::size_t index = 0; index < draft_.problems.size(); ++index) {
                placeData(folder_, index);
                inferInputFormat(folder_, index);
            }
            writeCriteria();
            folder_.save();
            if (faults_.empty()) checkCoverage();
            given = filesOfKit();
        } catch (const GraderError& error) {
            if (!findProgram(folder_.options().cxx)) throw;
            faults_.emplace_back(error.what());
            solutionFails_ = true;
        }
        folder_.save();
        addAdvice();
        append(faults_, draft_.faults);
        if (generates) append(faults_, findTestsBeside(course_));
        Strings leftOut;
        for (const auto& [path, bytes] : draft_.unplaced) {
            if (!draft_.read.contains(path)) leftOut.push_back(path);
        }
        return {summary(), draft_.unbound, draft_.decisions, faults_,
                given,     leftOut,        solutionFails(),  starterFails_};
    }

private:
    void allowProcessesIfUsed() {
        for (std::size_t index = 0; index < draft_.problems.size() && !draft_.usesProcesses;
             ++index) {
            for (const CheckOutcome& outcome :
                 folder_.examineOwn(index, Assignment::referenceFolder).checks) {
                if (outcome.failure.kind == FailureKind::Process ||
                    (outcome.events & protocol::RefusedProcess) != 0)
                    draft_.usesProcesses = true;
            }
        }
        folder_.save();
    }

    // True if the checks are now fewer, and so must be tried again.
    bool dropUnsound(GeneratedChecks& checks, int seedOffset) {
        Rubric rubric = loadRubric(folder_.root() / "rubric.yaml");
        rubric.seed += seedOffset;
        Grader grader(rubric, folder_.options());
        try {
            grader.checker();
        } catch (const GraderError& error) {
            return checks.dropUncompilable(error.what());
        }
        bool dropped = false;
        const Problem& problem = grader.rubric().problems[0];
        for (const CheckOutcome& outcome :
             grader.examine(problem, grader.assignment().referenceAnswer(problem)).checks) {
            if (outcome.verdict == Verdict::Passed) continue;
            checks.dropCheck(outcome.name, inBrief(outcome.failure.message));
            dropped = true;
        }
        return dropped;
    }

    void generateChecks() {
        GeneratedChecks checks(draft_, folder_.root());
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
            folder_.save();
            offset = dropUnsound(checks, offset) ? 0 : offset + 1;
        }
        Grader& grader = folder_.grader();
        grader.checker();
        if (!checks.learnFrom(grader.examiner().referenceOutcomes(grader.rubric().problems[0])))
            return;
        for (auto& [path, text] : checks.files()) draft_.problems[0].tests[path] = text;
        folder_.save();
    }

    void honourPreconditions() {
        draft_.asserting = draft_.reference;
        for (const auto& [function, sentence, condition] :
             assertPreconditions(draft_.asserting, draft_.given())) {
            if (condition.empty()) {
                draft_.faults.push_back(
                    format("{}: its comment says \"{}\", and the checks may try other input; state "
                           "that with assert in reference/, outside any recursion.",
                           function, sentence));
            } else {
                draft_.decisions.push_back(format(
                    "{}: is tried only where {}, as its comment says; reference/ now asserts that.",
                    function, condition));
            }
        }
    }

    void checkCoverage() {
        const Coverage coverage = measureCoverage(folder_.grader());
        append(faults_, coverage.faults);
        if (!coverage.faults.empty()) append(faults_, coverage.gaps);
    }

    // Only making one can tell what it holds, and whether that is safe.
    Strings filesOfKit() {
        const FolderSlot scratch(folder_.grader().machine().cache().workFolder());
        const fs::path kit = scratch.path() / "kit";
        try {
            writeKit(folder_.grader(), kit, std::nullopt);
        } catch (const std::runtime_error& error) {
            if (faults_.empty())
                faults_.push_back(format("`assay handout` would fail: {}", error.what()));
        }
        return filesOfAssignmentIn(kit);
    }

    void noteFaultsOfSolution(const Evidence& evidence) {
        if (!obstacleIn(evidence).empty())
            throw GraderError("with the solution, " + obstacleIn(evidence));
        for (const CheckOutcome& outcome : evidence.checks) {
            if (outcome.verdict == Verdict::Passed) continue;
            solutionFails_ = true;
            const std::string lead = format("the reference fails check {} ", outcome.name);
            faults_.push_back(format("The solution fails {}: {}", outcome.name,
                                     inBrief(replaceAll(outcome.failure.message, lead, ""))));
        }
    }

    void noteIfStarterIsBroken(const Problem& problem, const Evidence& evidence) {
        const auto hasStub = [&](const auto& stub) {
            return problem.deliverables[0].lists(stub.first);
        };
        if (evidence.obstacle.empty() || lacksOnlyDefinitions(evidence) ||
            std::ranges::none_of(*draft_.stubs, hasStub))
            return;
        addOnce(faults_, "With the starter, " + obstacleIn(evidence));
        starterFails_ = true;
    }

    // Those in which unwritten code passes, or earns a share.
    std::set<std::string> checksThatPay(const std::vector<Evidence>& unwritten, std::size_t index) {
        std::set<std::string> passed, paid;
        std::vector<FailureKind> faults;
        for (const Evidence& evidence : unwritten) {
            for (const CheckOutcome& outcome : evidence.checks) {
                if (outcome.verdict == Verdict::Passed) passed.insert(outcome.name);
                if (outcome.verdict == Verdict::Passed || !outcome.soleFaults.empty())
                    paid.insert(outcome.name);
                append(faults, outcome.soleFaults);
            }
        }
        const Problem& problem = folder_.grader().rubric().problems[index];
        if (paid == passed || paid.size() < problem.checks().size()) return paid;
        draft_.problems[index].faultsToMend = faults;
        draft_.decisions.push_back(
            format("{}: the starter's results are right, so its kind of fault earns no share.",
                   problem.id));
        return passed;
    }

    void writeCriteria() {
        Grader& grader = folder_.grader();
        grader.checker();
        const std::vector<Sample> samples = findSamples(grader);
        for (std::size_t index = 0; index < draft_.problems.size(); ++index) {
            const Problem& problem = grader.rubric().problems[index];
            noteFaultsOfSolution(folder_.examineOwn(index, Assignment::referenceFolder));
            append(faults_, findAbsentFiles(grader, problem));
            std::vector<Evidence> unwritten(2);
            forEachInParallel(unwritten.size(), grader.machine().jobs(), [&](std::size_t which) {
                unwritten[which] = which == 0
                                       ? grader.examine(problem, samples.at(index).task.answer)
                                       : folder_.examineOwn(index, Assignment::templateFolder);
            });
            const bool compiles = unwritten[0].obstacle.empty() && unwritten[0].diagnostics.empty();
            if (!compiles &&
                std::exchange(draft_.privateParts, PrivateParts::Kept) == PrivateParts::Dropped) {
                faults_.clear();
                folder_.save();
                return writeCriteria();
            }
            if (!unwritten[0].obstacle.empty())
                faults_.push_back("With its functions emptied, " + obstacleIn(unwritten[0]));
            if (draft_.stubs) noteIfStarterIsBroken(problem, unwritten[1]);
            const std::set<std::string> passed = checksThatPay(unwritten, index);
            if (passed.size() == problem.checks().size()) {
                faults_.push_back(
                    format("{}: unwritten code passes every check; add one that needs "
                           "the student's work.",
                           problem.id));
            } else if (!passed.empty()) {
                draft_.decisions.push_back(
                    format("{}: unwritten code passes {}, such as {}. These earn points only "
                           "together with one that it fails.",
                           problem.id, countOf(passed.size(), "check"), *passed.begin()));
            }
            const std::vector<OfferedCheck> offered = folder_.offeredTo(index);
            draft_.problems[index].criteria =
                criteriaFor(offered, passed, draft_.problems[index].hiddenChecks);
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
        if (draft_.problems[0].judge == DraftProblem::Judge::LikeReference) {
            decisions.emplace_back(
                "Students must do what the solution does, also on empty and negative input. "
                "Where the handout promises better input, assert that "
                "in reference/, or give 'values' under 'like_reference'. Where several answers are "
                "right, list the method under 'any_order' or 'without'.");
        }
        if (!draft_.stubs) {
            decisions.emplace_back(
                draft_.language == Language::Other ? "Read the stubs in student_template/. They "
                                                     "keep the docstrings of what the tests use."
                : draft_.language == Language::Java && draft_.privateParts == PrivateParts::Dropped
                    ? "Read the stubs in student_template/. They keep your Javadoc."
                : draft_.privateParts == PrivateParts::Kept
                    ? "Read the stubs in student_template/. They keep the private members and "
                      "initialisers, as they do not compile without."
                    : "Read the stubs in student_template/. They keep the comments of your "
                      "headers.");
        }
        if (draft_.usesThreads)
            decisions.emplace_back("Threads are allowed, as the code uses them.");
        if (draft_.usesProcesses)
            decisions.emplace_back("Processes are allowed, as the solution starts some.");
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
                       problem.judge == DraftProblem::Judge::Suite      ? "your suite"
                       : problem.judge == DraftProblem::Judge::Cases    ? "your cases"
                       : problem.judge == DraftProblem::Judge::Commands ? "your tests"
                                                                        : "generated checks",
                       points.exact() + (points == 1 ? " point" : " points")));
        }
        return join(lines, "\n");
    }

    const CourseFolder& course_;
    Builder builder_;
    bool solutionFails_ = false, starterFails_ = false;
    Draft draft_;
    DraftFolder folder_;
    Strings faults_;
};

void clearFolder(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::path& entry : fs::directory_iterator(folder, ignored))
        fs::remove_all(entry, ignored);
}

/// What an import wrote, kept while another is tried in its folder.
class SetAside {
public:
    explicit SetAside(fs::path folder) : folder_(std::move(folder)) {
        if (!fs::exists(folder_)) return;
        for (const fs::path& path : filesUnder(folder_)) files_[path] = readFile(folder_ / path);
        clearFolder(folder_);
    }

    void restore() const {
        clearFolder(folder_);
        for (const auto& [path, bytes] : files_) writeFile(folder_ / path, bytes);
    }

private:
    fs::path folder_;
    Files files_;
};

// Assay's own build has the sanitizers, and explains more.
ImportReport importWithBetterBuild(const CourseFolder& course, const fs::path& folder,
                                   const GraderOptions& options) {
    ImportReport first;
    {
        Importer own(course, folder, options, Builder::Assay);
        first = own.run();
        if (!own.mayNeedCoursesBuild()) return first;
    }
    const SetAside written(folder);
    std::string reason;
    try {
        ImportReport report = Importer(course, folder, options, Builder::Course).run();
        report.decisions.insert(
            report.decisions.begin(),
            "The code is built as your course builds it. With Assay's own build and sanitizers: " +
                first.faults.at(0));
        if (!report.solutionFails) return report;
        reason = report.faults.at(0);
    } catch (const InputError& error) {
        reason = error.what();
    }
    first.decisions.push_back("Your course's own build did no better: " + inBrief(reason));
    written.restore();
    return first;
}

// Only a run can tell which of two scripts with the same functions is the solution.
ImportReport importBetterReading(const CourseFolder& course, const fs::path& folder,
                                 const GraderOptions& options) {
    const std::optional<CourseFolder> other = withTwinAsSolution(course);
    if (!other) return importWithBetterBuild(course, folder, options);
    std::optional<ImportReport> first;
    try {
        first = importWithBetterBuild(course, folder, options);
        if (!first->solutionFails) return *first;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the twin may do better.
    }
    const SetAside written(folder);
    // The other reading gives students the first script, so it must really do better.
    ImportReport report = importWithBetterBuild(*other, folder, options);
    if (!first || report.faults.size() < first->faults.size()) return report;
    written.restore();
    return *first;
}

// For a course whose solution does not compile once its marked parts are cut out. Without that
// starter, Assay writes the stubs.
CourseFolder withoutStarter(CourseFolder course) {
    course.starter.reset();
    course.notes = {"Wrote the stubs, as what your marks leave of the solution does not compile."};
    return course;
}

}  // namespace

ImportReport importCourse(const CourseFolder& course, const fs::path& folder,
                          const GraderOptions& options) {
    requireEmptyFolder(folder);
    const bool existed = fs::exists(folder);
    try {
        const std::optional<CourseFolder> made = withMadeStarter(course, options);
        ImportReport report = importBetterReading(made ? *made : course, folder, options);
        if (!report.starterFails || !course.starterHasGaps) return report;
        clearFolder(folder);
        return importBetterReading(withoutStarter(course), folder, options);
    } catch (...) {
        std::error_code ignored;
        clearFolder(folder);
        if (!existed) fs::remove(folder, ignored);
        throw;
    }
}

}  // namespace assay::importing
