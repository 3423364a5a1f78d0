#include "engine/near_miss_finder.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/near_miss.hpp"
#include "score/near_miss_share.hpp"
#include "score/score.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t mostWrongLines = 6;
constexpr std::size_t mostFilesEdited = 20;

struct StoredEdits {
    std::vector<edits::Edit> edits;

    void describe(auto& field) { field("edits", edits); }
};

std::optional<WrongAnswer> wrongAnswerOf(Grader& grader, const Problem& problem,
                                         const Answer& answer, const Evidence& evidence);

class GradersJudge : public EditJudge {
public:
    GradersJudge(Grader& grader, const Problem& problem, const Answer& answer, std::string check)
        : grader_(grader),
          problem_(problem),
          check_(std::move(check)),
          swap_(grader.assignment().standIns(problem, answer.language).empty() ? Swap::None
                                                                               : Swap::Reference) {}

    std::vector<Diagnostic> findErrors(const Answer& answer) override {
        return grader_.examiner().findErrors(problem_, answer, swap_, check_);
    }

    bool traces() override { return grader_.examiner().screensVariants(problem_, check_); }

    Evidence screen(const Answer& answer, const Strings& checks,
                    const Screening& screening) override {
        return grader_.examiner().screen(problem_, answer, swap_, checks, screening);
    }

    bool isRight(const Answer& answer) override {
        const Examined examined = grader_.examineAndRead(problem_, answer);
        if (!examined.evidence.error.empty()) throw GraderError(examined.evidence.error);
        const ProblemResult result = scoreProblem(examined);
        throwIfNotGraded(result);
        return isMended(problem_, result);
    }

    std::optional<WrongAnswer> examine(const Answer& answer) override {
        const Examined examined = grader_.examineAndRead(problem_, answer);
        if (!examined.evidence.error.empty()) throw GraderError(examined.evidence.error);
        throwIfNotGraded(scoreProblem(examined));
        return wrongAnswerOf(grader_, problem_, answer, examined.evidence);
    }

private:
    Grader& grader_;
    const Problem& problem_;
    std::string check_;
    Swap swap_;
};

Strings checksToScreenWith(const Problem& problem, const Evidence& evidence) {
    std::vector<const CheckOutcome*> outcomes;
    for (const Criterion& criterion : problem.criteria) {
        if (criterion.extraCredit || criterion.points == 0 || criterion.noWarnings) continue;
        for (const std::string& name : criterion.checks) {
            if (const CheckOutcome* outcome = findBy(evidence.checks, &CheckOutcome::name, name))
                addOnce(outcomes, outcome);
        }
    }
    // The choice among variants takes steps of its own, so counts are judged only in grading.
    std::erase_if(outcomes, [](const CheckOutcome* outcome) {
        return outcome->measured && outcome->verdict == Verdict::Passed;
    });
    std::ranges::stable_sort(outcomes, {}, [](const CheckOutcome* outcome) {
        const bool passed = outcome->verdict == Verdict::Passed;
        return std::tuple(outcome->skip, passed, outcome->measured, outcome->steps >> 20,
                          passed ? 0 : outcome->failureRank().second);
    });
    // Where only the method is wrong there is no slip, and an edit could only fool the count.
    if (std::ranges::all_of(outcomes, [](const CheckOutcome* outcome) {
            return outcome->verdict == Verdict::Passed || outcome->skip != Skip::None ||
                   outcome->failure.kind == FailureKind::Method;
        }))
        return {};
    Strings names;
    for (const CheckOutcome* outcome : outcomes) names.push_back(outcome->name);
    return names;
}

// An edit is shown to the student, so nothing of a hidden check may go into it.
std::vector<edits::WrongLine> visibleWrongLines(const Problem& problem, const Evidence& evidence) {
    std::vector<edits::WrongLine> lines;
    std::set<std::string> wordings;
    for (const CheckOutcome& outcome : evidence.checks) {
        const Failure& failure = outcome.failure;
        // Lines that differ only in their numbers lead to the same edits.
        std::string wording = failure.actual + "\n" + failure.expected;
        std::erase_if(wording, isDigit);
        if (lines.size() < mostWrongLines && failure.actual != failure.expected &&
            problem.visibilityOf(outcome.name) == Visibility::Visible &&
            wordings.insert(wording).second)
            lines.push_back({failure.actual, failure.expected});
    }
    return lines;
}

std::string headersOf(const SourceFile& file, const TemplateFiles& given) {
    std::string text;
    for (const Include& include : includesOf(file.text)) {
        if (given.provided.contains(include.name)) text += given.provided.at(include.name);
    }
    return text;
}

// Empty if the student has written nothing.
std::vector<std::optional<edits::Context>> contextsOf(const Assignment& assignment,
                                                      const Problem& problem, const Answer& answer,
                                                      const Evidence& evidence) {
    const TemplateFiles& given = assignment.given(*problem.deliverableIn(answer.language));
    const bool isSwapped = !assignment.standIns(problem, answer.language).empty();
    std::vector<std::optional<edits::Context>> contexts(answer.files.size());
    const bool overruns = std::ranges::any_of(evidence.checks, [](const CheckOutcome& one) {
        return has(std::array{FailureKind::MemoryError, FailureKind::UndefinedBehaviour,
                              FailureKind::Crash, FailureKind::Exception},
                   one.failure.kind);
    });
    bool hasWork = false;
    for (std::size_t at = 0; at < std::min(contexts.size(), mostFilesEdited); ++at) {
        const SourceFile& file = answer.files[at];
        const LanguageRow* row = languageOfFile(file.name);
        if (row == nullptr || file.use > Use::IfNeeded ||
            (isSwapped && Deliverable{.files = problem.useReference}.lists(file.name)))
            continue;
        const std::string stub = given.stubs.contains(file.name) ? given.stubs.at(file.name) : "";
        hasWork = hasWork || !edits::isStub(file.text, stub);
        contexts[at].emplace(
            edits::Context{(isHeaderFile(file.name) ? rowOf(answer.language) : *row).dialect, stub,
                           problem.program.has_value(), visibleWrongLines(problem, evidence),
                           headersOf(file, given), overruns});
    }
    if (!hasWork) contexts.clear();
    return contexts;
}

// For the cache key: what full marks require. The points themselves do not change a search.
Strings demandsOf(const Problem& problem) {
    Strings demands;
    for (const Criterion& criterion : problem.criteria) {
        demands.push_back(format("{} {} {} {} {}", join(criterion.checks, "\n"),
                                 join(criterion.prerequisites, " "),
                                 criterion.extraCredit || criterion.points == 0,
                                 criterion.statedBound, nameOf(criterion.visibility)));
        for (const Tier& tier : criterion.tiers)
            demands.push_back(format("{} {}", tier.degree, tier.share == 1));
    }
    return demands;
}

std::optional<WrongAnswer> wrongAnswerOf(Grader& grader, const Problem& problem,
                                         const Answer& answer, const Evidence& evidence) {
    Strings checks = checksToScreenWith(problem, evidence);
    std::erase_if(
        checks, [&](const std::string& one) { return !grader.examiner().canScreen(problem, one); });
    if (checks.empty() ||
        findBy(evidence.checks, &CheckOutcome::name, checks[0])->verdict == Verdict::Passed)
        return std::nullopt;
    WrongAnswer wrong{answer, evidence, checks,
                      contextsOf(grader.assignment(), problem, answer, evidence)};
    if (wrong.contexts.empty()) return std::nullopt;
    return wrong;
}

}  // namespace

std::vector<edits::Edit> findMendingEdits(Grader& grader, const Problem& problem,
                                          const Answer& answer, const Evidence& evidence) {
    const auto wrong = wrongAnswerOf(grader, problem, answer, evidence);
    if (!wrong) return {};

    Strings key = grader.examiner().keyOf(problem, answer);
    append(key, demandsOf(problem));
    if (std::ranges::any_of(evidence.checks,
                            [](const CheckOutcome& one) { return one.skip != Skip::None; }))
        key.emplace_back("from some of the checks");
    for (const auto& context : wrong->contexts) key.push_back(context ? context->stub : "");
    for (const fs::path& file : grader.assignment().standIns(problem, answer.language))
        key.push_back(grader.assignment().textOf(file));
    Cache& cache = grader.machine().cache();
    const FileLock searching = cache.lock("near-miss", key);
    if (const auto known = json::read<StoredEdits>(cache.readNote("near-miss", key).value_or("")))
        return known->edits;
    GradersJudge judge(grader, problem, answer, wrong->checks[0]);
    const StoredEdits found{searchForEdits(*wrong, judge)};
    cache.writeNote("near-miss", key, json::write(found));
    return found.edits;
}

}  // namespace assay
