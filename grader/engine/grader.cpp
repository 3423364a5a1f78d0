#include "engine/grader.hpp"

#include <atomic>
#include <utility>

#include "intake/file_names.hpp"
#include "score/score.hpp"
#include "toolchain/installation.hpp"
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

}  // namespace

Sandbox::Setup sandboxSetup(const GraderOptions& options, const Cache& cache) {
    Sandbox::Setup setup{installation::jail(), cache.workFolder(), {}};
    for (const std::string& name : {options.cxx, std::string("javac")}) {
        if (const auto tool = findProgram(name)) setup.tools.push_back(*tool);
    }
    return setup;
}

Grader::Grader(Rubric rubric, const GraderOptions& options, const Strings& only)
    : rubric_(std::move(rubric)),
      assignment_(rubric_),
      cache_(options.cacheFolder, options.cacheLimitMb * mebibyte),
      sandbox_(Sandbox::choose(sandboxSetup(options, cache_), options.layer)),
      workshop_{assignment_, cache_,       sandbox_,          rubric_.limits,
                options.cxx, options.jobs, options.shortcuts, options.memoryCapMb},
      examiner_(workshop_, checker_, rubric_.seed) {
    Rubric selection = rubric_;
    selectOnly(selection, only);  // Now, so that a typo is reported before a long build.
    sandbox_.hide(assignment_.root());
    sandbox_.hide(cache_.folder());
    std::vector<std::function<void()>> idleTasks;
    idleTasks.reserve(selection.problems.size());
    for (const Problem& problem : selection.problems)
        idleTasks.emplace_back([&] { examiner_.prepare(problem); });
    try {
        checker_ = buildChecker(workshop_, idleTasks);
        resolveChecks(rubric_, checker_.names());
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

Answer Grader::answerTo(const Problem& problem, const Submission& submission) const {
    return findAnswer(submission, problem, assignment_.given());
}

Evidence Grader::examine(const Problem& problem, const Answer& answer) {
    Evidence evidence;
    evidence.error = buildError_;
    if (!buildError_.empty()) return evidence;
    if (auto obstacle = findObstacle(problem, answer)) return std::move(*obstacle);
    return examiner_.examine(problem, answer);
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
            const bool given = assignment_.given().provided.contains(baseName(source.path));
            if (!given && std::ranges::none_of(result.problems, usesIt))
                unused.push_back(source.path);
        }
        if (!unused.empty())
            result.flags.push_back("a file is missing, and these were not recognised: " +
                                   shorten(join(unused, ", "), 300));
    }
    result.provenance = provenance();
    result.addUp();
    return result;
}

std::map<std::string, std::string> Grader::provenance() const {
    return {{"assay", installation::version()},
            {"seed", std::to_string(rubric_.seed)},
            {"rubric", rubric_.hash},
            {"sandbox", nameOf(sandbox_.layer())}};
}

Result Grader::grade(const Submission& submission) {
    std::vector<Task> tasks;
    tasks.reserve(rubric_.problems.size());
    for (const Problem& problem : rubric_.problems)
        tasks.push_back({&problem, answerTo(problem, submission)});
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
    forEachInParallel(count * turns, workshop_.jobs, [&](std::size_t turn) {
        InProgress& one = all[turn / turns];
        if (const std::lock_guard lock(one.planning); !std::exchange(one.isPlanned, true)) {
            one.tasks = plan(turn / turns);
            one.problems.resize(one.tasks.size());
        }
        for (std::size_t taken = turn % turns; taken < one.tasks.size(); taken += turns) {
            // From the last back: later problems tend to be the slowest, and should not start last.
            const std::size_t index = one.tasks.size() - 1 - taken;
            const auto& [problem, answer] = one.tasks[index];
            one.problems[index] = scoreProblem(*problem, answer, examine(*problem, answer));
        }
        if (++one.finished == turns) {
            one.tasks = std::vector<Task>();
            finished(turn / turns, std::move(one.problems));
        }
    });
}

}  // namespace assay
