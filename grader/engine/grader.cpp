#include "engine/grader.hpp"

#include <atomic>
#include <utility>

#include "engine/near_miss.hpp"
#include "engine/near_miss_finder.hpp"
#include "engine/readings.hpp"
#include "intake/file_names.hpp"
#include "intake/obstacles.hpp"
#include "intake/source_facts.hpp"
#include "score/doubts.hpp"
#include "score/near_miss_share.hpp"
#include "source/lexer.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/shell/tools.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

struct InProgress {
    std::mutex planning;
    bool isPlanned = false;
    std::vector<Grader::Task> tasks;
    std::vector<ProblemResult> problems;
    std::atomic<std::size_t> finished = 0;
};

std::ptrdiff_t checksPassed(const Evidence& evidence) {
    return std::ranges::count(evidence.checks, Verdict::Passed, &CheckOutcome::verdict);
}

void addNote(Evidence& evidence, const std::string& note) {
    if (!evidence.checks.empty()) evidence.checks[0].notes.push_back(note);
}

// Using what is forbidden costs the whole problem, so a person is asked to look.
Evidence refusalOf(const Evidence& seen, const Answer& answer) {
    const auto& [place, message] = seen.forbidden[0];
    const SourceFile* file = findBy(answer.files, &SourceFile::name, place.file);
    const std::string path = file != nullptr ? file->path : place.file;
    return {.obstacle = path + " uses something that this problem forbids",
            .diagnostics = seen.forbidden,
            .provenance = seen.provenance,
            .duplicates = seen.duplicates,
            .forbidden = seen.forbidden,
            .flags = {{DoubtKind::UsesForbidden, {path, std::to_string(place.line), message}}}};
}

// Whether the edit passes only by bypassing a global, such as a memo, that `main` was to set up.
// That is no near miss: the line that it changes was right.
bool onlyEvadesSetup(const edits::Edit& edit, const SourceFacts& facts, const Answer& answer,
                     const ProblemResult& result) {
    const auto setup = setupThatIsMissed(facts, result);
    const std::string& text = answer.files[edit.file].text;
    return setup && contains(nthLine(text, lineAt(text, edit.begin) - 1), setup->message);
}

NearMiss nearMissOf(const std::vector<edits::Edit>& found, const Answer& answer,
                    const Answer& edited) {
    std::vector<Location> places;
    Strings slips, diffs;
    for (const edits::Edit& edit : found) {
        const SourceFile& file = answer.files[edit.file];
        for (const edits::Edit* place : edit.places())
            addOnce(places, Location{file.path, lineAt(file.text, place->begin)});
        slips.push_back(edit.slip);
        addOnce(diffs, edits::diffOf(file.text, edited.files[edit.file].text));
    }
    return {.file = places[0].file,
            .line = places[0].line,
            .edit = join(slips, ", and "),
            .diff = join(diffs, "\n"),
            .otherPlaces = {places.begin() + 1, places.end()},
            .hasTwoSlips = found.size() > 1};
}

}  // namespace

void throwIfNotGraded(const ProblemResult& result) {
    if (const auto* broken = findBy(result.criteria, &CriterionResult::status, Status::Error))
        throw GraderError(broken->failure.message);
}

Grader::Grader(Rubric rubric, const GraderOptions& options, const Strings& only)
    : rubric_(std::move(rubric)),
      assignment_(rubric_),
      machine_(options, rubric_.limits, assignment_.root(), shell::toolsOutsideSystem(rubric_)),
      toolkits_(assignment_, machine_),
      examiner_({assignment_, machine_, toolkits_, checker_}, rubric_.seed) {
    Rubric selection = rubric_;
    selectOnly(selection, only);  // Now, so that a typo is reported before a long build.
    machine_.sandbox().hide(assignment_.root());
    machine_.sandbox().hide(machine_.cache().folder());
    std::vector<std::function<void()>> idleTasks;
    idleTasks.reserve(selection.problems.size());
    for (const Problem& problem : selection.problems)
        idleTasks.emplace_back([&] { examiner_.prepare(problem); });
    try {
        for (const Problem& problem : rubric_.problems) {
            if (!problem.compile.positions.empty() && !problem.isAllManual())
                toolkits_.of(problem.deliverables[0].language).checkOptions(problem);
        }
        checker_ = buildChecker(assignment_, machine_, idleTasks);
        resolveChecks(rubric_, [&](const Problem& problem) { return examiner_.checksOf(problem); });
        for (const Problem& problem : rubric_.problems) examiner_.refuseUnseenLeaks(problem);
    } catch (const GraderError& error) {
        buildError_ = error.what();
    }
    wholeRubric_ = rubric_;
    selectOnly(rubric_, only);
}

const Checker& Grader::checker() const {
    if (!buildError_.empty()) throw GraderError(buildError_);
    return checker_;
}

Examiner& Grader::examiner() {
    checker();
    return examiner_;
}

Grader::Task Grader::taskFor(const Rubric& whole, const Problem& problem,
                             const AnswerTo& answerTo) {
    Task task{&problem, answerTo(problem), {}};
    for (const Problem* other : whole.problemsRequiredBy(problem))
        task.required.emplace_back(other, answerTo(*other));
    return task;
}

Grader::Task Grader::taskFor(const Problem& problem, const Submission& submission) const {
    return taskFor(problem,
                   [&](const Problem& one) { return assignment_.answerTo(one, submission); });
}

Evidence Grader::examine(const Problem& problem, const Answer& answer) {
    Evidence evidence;
    evidence.error = buildError_;
    if (!buildError_.empty() && !problem.isAllManual()) return evidence;
    if (auto obstacle = findObstacle(problem, answer)) return std::move(*obstacle);
    evidence = examineWithStandIns(problem, answer);
    return evidence.forbidden.empty() ? evidence : refusalOf(evidence, answer);
}

std::vector<CheckOutcome> Grader::referenceOutcomes(const Problem& problem) {
    if (problem.isAllManual() || assignment_.referenceAnswer(problem).files.empty()) return {};
    try {
        return examiner().referenceOutcomes(problem);
    } catch (const GraderError&) {
        return {};
    }
}

Evidence Grader::examineWithStandIns(const Problem& problem, const Answer& answer) {
    Evidence evidence;
    const std::string swapped = join(problem.useReference, ", ");
    if (assignment_.standIns(problem, answer.language).empty()) {
        evidence = examiner_.examine(problem, answer);
        if (!swapped.empty() && assignment_.isPrepared())
            addNote(evidence, "Your own " + swapped + " is used here; in grading, ours stands in.");
        return evidence;
    }
    // Our files may not fit what the student has added to theirs, and that must cost nothing.
    evidence = examiner_.examine(problem, answer, Swap::Reference);
    if (!evidence.error.empty()) return evidence;
    if (checksPassed(evidence) < std::ssize(evidence.checks)) {
        Evidence own = examiner_.examine(problem, answer);
        for (const Doubt& flag : evidence.flags) addOnce(own.flags, flag);
        if (!own.error.empty() || checksPassed(own) > checksPassed(evidence) ||
            (!evidence.obstacle.empty() && checksPassed(evidence) == 0))
            return own;
    }
    addNote(evidence,
            "Our " + swapped + " stood in for yours, so that its faults cost nothing here.");
    return evidence;
}

Examined Grader::examineAndRead(const Problem& problem, const Answer& answer) {
    Evidence evidence = examine(problem, answer);
    SourceFacts facts = readSourceFacts(problem, answer, evidence);
    return {problem, answer, std::move(evidence), std::move(facts)};
}

Examined Grader::examineBest(const Problem& problem, const Answer& answer) {
    return bestReadingOf(answer, [&](const Answer& one) { return examineAndRead(problem, one); });
}

std::vector<Examined> Grader::examineRequired(const Task& task) {
    std::vector<Examined> required;
    required.reserve(task.required.size());
    for (const auto& [problem, answer] : task.required)
        required.push_back(examineBest(*problem, answer));
    return required;
}

ProblemResult Grader::markCriteria(const Task& task) {
    // These first, as no check of this problem earns anything in a draft without them.
    const std::vector<Examined> required = examineRequired(task);
    return scoreProblem(examineBest(*task.problem, task.answer), required);
}

ProblemResult Grader::mark(const Task& task) {
    const Problem& problem = *task.problem;
    const std::vector<Examined> required = examineRequired(task);
    Examined examined = examineBest(problem, task.answer);
    ProblemResult result = scoreProblem(examined, required);
    if (task.answer.files.empty() || !examined.evidence.forbidden.empty() ||
        !mayGainAsNearMiss(problem, result))
        return result;
    try {
        const Answer& answer = examined.answer;
        const auto found = findMendingEdits(*this, problem, answer, examined.evidence);
        if (found.empty() || std::ranges::any_of(found, [&](const edits::Edit& edit) {
                return onlyEvadesSetup(edit, examined.facts, answer, result);
            }))
            return result;
        const Answer edited = withEdits(answer, found);
        const Mending mending{nearMissOf(found, answer, edited),
                              std::ranges::any_of(found, &edits::Edit::dropsStatement),
                              examineAndRead(problem, edited)};
        throwIfNotGraded(scoreProblem(mending.edited, required));
        return scoreProblem(examined, required, mending);
    } catch (const GraderError& error) {
        // Without the search, the mark might be too low.
        examined.evidence.error = std::string("the search for a near miss failed: ") + error.what();
        examined.evidence.obstacle.clear();
        return scoreProblem(examined, required);
    }
}

Result Grader::assemble(const Submission& submission, std::vector<ProblemResult> problems) const {
    Result result;
    result.title = rubric_.title;
    result.problems = std::move(problems);
    result.flags = submission.refusals;
    if (std::ranges::any_of(result.problems,
                            [](const ProblemResult& problem) { return problem.file.empty(); })) {
        Strings unused = submission.otherFiles;
        for (const SubmittedSource& source : submission.sources) {
            const auto usesIt = [&](const ProblemResult& problem) {
                return findBy(problem.sources, &SourceFile::path, source.path) != nullptr;
            };
            const bool given = assignment_.givenByName().provided.contains(baseName(source.path));
            if (!given && std::ranges::none_of(result.problems, usesIt))
                unused.push_back(source.path);
        }
        if (!unused.empty())
            result.flags.push_back(
                {DoubtKind::UnrecognisedFiles, {shorten(join(unused, ", "), 300)}});
    }
    result.provenance = provenance();
    result.addUp();
    return result;
}

std::map<std::string, std::string> Grader::provenance() const {
    return {{"assay", installation::version()},
            {"seed", std::to_string(rubric_.seed)},
            {"rubric", rubric_.hash},
            {"sandbox", nameOf(machine_.sandbox().layer())}};
}

Result Grader::grade(const Submission& submission) {
    std::vector<Task> tasks;
    tasks.reserve(rubric_.problems.size());
    for (const Problem& problem : rubric_.problems) tasks.push_back(taskFor(problem, submission));
    Result result;
    gradeEach(
        1, [&](std::size_t) { return tasks; },
        [&](std::size_t, std::vector<ProblemResult> problems) {
            result = assemble(submission, std::move(problems));
        });
    return result;
}

void Grader::gradeEach(
    std::size_t count, const std::function<std::vector<Task>(std::size_t)>& plan,
    const std::function<void(std::size_t, std::vector<ProblemResult>)>& finished) {
    // How many answers a student has is known only once their files are read, so each student has
    // a turn for every problem, and the turns share the answers.
    const std::size_t turns = wholeRubric_.problems.size();
    std::vector<InProgress> all(count);
    forEachInParallel(count * turns, machine_.jobs(), [&](std::size_t turn) {
        InProgress& one = all[turn / turns];
        if (const std::lock_guard lock(one.planning); !std::exchange(one.isPlanned, true)) {
            one.tasks = plan(turn / turns);
            one.problems.resize(one.tasks.size());
        }
        for (std::size_t taken = turn % turns; taken < one.tasks.size(); taken += turns) {
            // From the last back: later problems tend to be the slowest, and should not start last.
            const std::size_t index = one.tasks.size() - 1 - taken;
            one.problems[index] = mark(one.tasks[index]);
        }
        if (++one.finished == turns) {
            one.tasks = std::vector<Task>();
            finished(turn / turns, std::move(one.problems));
        }
    });
}

}  // namespace assay
