#include "engine/near_miss.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "assay/protocol.hpp"
#include "source/variants.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using edits::Edit;
using edits::Region;
using EditQueue = std::vector<Edit>;

// The bounds of one search.
constexpr std::size_t mostCandidates = 640;
constexpr std::size_t mostBatches = 4;
constexpr std::size_t tokensInBatch = 7000;  // A Java method may not outgrow 64 KiB.
constexpr int mostOwnBuilds = 4;
constexpr int mostSyntaxChecks = 20;
constexpr int mostGradings = 3;
constexpr std::uint64_t mostWork = 500'000'000;

constexpr int commonSlip = 20;
constexpr int compileRounds = 4;
constexpr std::size_t checksTraced = 4;  // of the failing ones, and as many that pass
constexpr std::uint64_t tracingSteps = 3'000'000;
constexpr std::uint64_t fewestSteps = 100'000;

bool hasFailed(const CheckOutcome& outcome) { return outcome.verdict == Verdict::Failed; }

class EditSearch {
public:
    EditSearch(const WrongAnswer& wrong, EditJudge& judge)
        : wrong_(wrong), answer_(wrong.answer), judge_(judge) {}

    std::optional<Edit> run() {
        const Evidence& evidence = wrong_.evidence;
        const bool lacksPart = std::ranges::any_of(evidence.checks, [](const CheckOutcome& one) {
            return one.failure.kind == FailureKind::Interface;
        });
        if (lacksPart || !evidence.obstacle.empty() || !evidence.diagnostics.empty())
            return mendErrors();

        EditQueue shared, alone;
        for (Edit& edit : candidates(edits::editsOf))
            (edit.region.kind == Region::Kind::None ? alone : shared).push_back(std::move(edit));
        std::erase_if(alone, [](const Edit& edit) { return edit.mendsInterface; });
        // Code that copies too much would use up the work of the search before their turn came.
        if (!alone.empty() && alone[0].rarity <= commonSlip) {
            if (auto found = tryEach(std::exchange(alone, {}))) return found;
        }
        keepReached(shared);
        shared.resize(std::min(shared.size(), mostCandidates));
        for (std::size_t batch = 0; batch < mostBatches && mayGoOn(); ++batch) {
            if (auto found = tryTogether(takeBatch(shared))) return found;
            if (batch > 0) continue;
            if (auto found = tryEach(alone)) return found;
        }
        return std::nullopt;
    }

private:
    bool mayGoOn() const { return work_ < mostWork && gradings_ < mostGradings; }

    template <class Make>
    EditQueue candidates(const Make& make) const {
        EditQueue all;
        for (std::size_t file = 0; file < answer_.files.size(); ++file) {
            if (!wrong_.contexts[file]) continue;
            for (Edit& edit : make(answer_.files[file].text, *wrong_.contexts[file])) {
                edit.file = file;
                if (edit.changesFlow && wrong_.contexts[file]->dialect.checksFlow &&
                    edit.region.kind != Region::Kind::None)
                    edit.region = edit.body;
                all.push_back(std::move(edit));
            }
        }
        std::ranges::stable_sort(all, {}, &Edit::rarity);
        return all;
    }

    std::optional<Edit> mendErrors() {
        const std::vector<Diagnostic>& errors = wrong_.evidence.diagnostics;
        const Location place = errors.empty() ? Location() : errors[0].location;
        const SourceFile* faulty = findBy(answer_.files, &SourceFile::name, place.file);
        return tryEach(candidates([&](const std::string& text, const edits::Context& context) {
            const bool isFaulty = faulty != nullptr && &faulty->text == &text;
            return edits::editsForError(text, isFaulty ? place.line : 0, context);
        }));
    }

    std::optional<Edit> tryEach(const EditQueue& queue) {
        int checked = 0, built = 0;
        for (const Edit& edit : queue) {
            if (!mayGoOn() || ++checked > mostSyntaxChecks || built == mostOwnBuilds) break;
            const Answer edited = withEdit(answer_, edit);
            if (!judge_.findErrors(edited).empty()) continue;
            ++built;
            if (survivorOf(screen(edited, wrong_.checks, {0})) && isRight(edit)) return edit;
        }
        return std::nullopt;
    }

    bool isRight(const Edit& edit) {
        ++gradings_;
        return judge_.isRight(withEdit(answer_, edit));
    }

    static std::optional<int> survivorOf(const Evidence& evidence) {
        if (evidence.checks.empty() || evidence.checks.back().verdict != Verdict::Passed)
            return std::nullopt;
        return evidence.checks.back().trial->variant;
    }

    // Code of our making can defeat a tool. That is an error only if the student's own does too.
    Evidence screen(const Answer& answer, const Strings& checks, const std::vector<int>& variants) {
        Screening screening{variants, steps_, mostWork - std::min(work_, mostWork)};
        // Tracing makes every call that grading made, as the longest sets the step budget.
        for (const CheckOutcome& outcome : wrong_.evidence.checks) {
            if (outcome.failedCase && variants[0] != protocol::tracingVariant)
                screening.counterexamples[outcome.name] = *outcome.failedCase;
        }
        Evidence evidence = judge_.screen(answer, checks, screening);
        if (!evidence.error.empty()) evidence = judge_.screen(answer, checks, screening);
        for (const CheckOutcome& outcome : evidence.checks) work_ += outcome.trial->work;
        if (!evidence.error.empty() || hasError(evidence)) {
            const Evidence plain = judge_.screen(answer_, {checks[0]}, {{0}, fewestSteps, 1});
            if (!plain.error.empty()) throw GraderError(plain.error);
            if (hasError(plain)) throw GraderError("check " + checks[0] + " could not run");
        }
        return evidence;
    }

    static bool hasError(const Evidence& evidence) {
        return findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Error) != nullptr;
    }

    std::vector<edits::Variants> emptyVariants() const {
        std::vector<edits::Variants> files;
        files.reserve(answer_.files.size());
        const int sitesInFile = protocol::siteLimit / static_cast<int>(answer_.files.size() + 1);
        for (const SourceFile& file : answer_.files) {
            files.emplace_back(file.text, rowOf(answer_.language).dialect, files.size(),
                               1 + static_cast<int>(files.size()) * sitesInFile, sitesInFile);
        }
        return files;
    }

    Answer answerOf(std::vector<edits::Variants>& files) const {
        Answer built = answer_;
        for (std::size_t at = 0; at < files.size(); ++at) built.files[at].text = files[at].text();
        return built;
    }

    Strings checksToTrace() const {
        Strings checks;
        std::size_t failing = 0, passing = 0;
        for (const std::string& name : wrong_.checks) {
            const CheckOutcome& outcome =
                *findBy(wrong_.evidence.checks, &CheckOutcome::name, name);
            if (hasFailed(outcome) ? failing++ < checksTraced
                                   : outcome.steps < tracingSteps && passing++ < checksTraced)
                checks.push_back(name);
        }
        return checks;
    }

    // One edit mends every failure, so each failing check must reach it. Where passing checks go
    // too, it is less likely to be.
    void keepReached(EditQueue& queue) {
        if (!judge_.traces() || queue.empty()) return;
        std::vector<edits::Variants> files = emptyVariants();
        std::vector<std::optional<int>> sites;
        for (const Edit& edit : queue) sites.push_back(files[edit.file].watch(edit.nearest));
        steps_ = tracingSteps;
        const Evidence traced =
            screen(answerOf(files), checksToTrace(), {protocol::tracingVariant});
        steps_ = fewestSteps;
        std::set<const Edit*> unreached;
        for (const CheckOutcome& outcome : traced.checks) {
            const VariantTrial& trial = *outcome.trial;
            steps_ = std::max(steps_, std::min(4 * trial.longestCall, tracingSteps));
            // A run that was cut short, or went otherwise than in grading, shows too little.
            const CheckOutcome* graded =
                findBy(wrong_.evidence.checks, &CheckOutcome::name, outcome.name);
            if (graded == nullptr || graded->verdict != outcome.verdict || trial.reached.empty() ||
                (trial.ranOut && graded->failure.kind != FailureKind::StepLimit))
                continue;
            for (std::size_t at = 0; at < queue.size(); ++at) {
                if (!sites[at] || has(trial.reached, *sites[at])) continue;
                if (hasFailed(outcome)) unreached.insert(&queue[at]);
                queue[at].rarity -= 3;
            }
        }
        EditQueue reached;
        for (const Edit& edit : queue) {
            if (!unreached.contains(&edit)) reached.push_back(edit);
        }
        std::ranges::stable_sort(reached, {}, &Edit::rarity);
        queue = std::move(reached);
    }

    static EditQueue takeBatch(EditQueue& queue) {
        EditQueue batch, rest;
        std::size_t tokens = 0;
        for (Edit& edit : queue) {
            const bool fits = tokens + edit.region.tokens <= tokensInBatch;
            if (fits) tokens += edit.region.tokens + edits::Variants::tokensAroundEach;
            (fits ? batch : rest).push_back(std::move(edit));
        }
        queue = std::move(rest);
        return batch;
    }

    std::optional<Edit> tryTogether(EditQueue batch) {
        for (int round = 0; round < compileRounds + gradings_ && !batch.empty() && mayGoOn();
             ++round) {
            std::vector<edits::Variants> files = emptyVariants();
            std::vector<int> variants;
            for (const Edit& edit : batch)
                variants.push_back(files[edit.file].add(edit).value_or(0));
            const Answer built = answerOf(files);
            Evidence evidence;
            evidence.diagnostics = judge_.findErrors(built);
            if (evidence.diagnostics.empty()) evidence = screen(built, wrong_.checks, variants);
            if (const auto survivor = survivorOf(evidence)) {
                const auto found =
                    batch.begin() + (std::ranges::find(variants, *survivor) - variants.begin());
                if (isRight(*found)) return *found;
                batch.erase(batch.begin(), found + 1);
            } else if (evidence.diagnostics.empty() ||
                       !dropFaulty(batch, variants, files, evidence.diagnostics)) {
                break;
            }
        }
        return std::nullopt;
    }

    // False if the errors cannot be laid at any edit's door.
    bool dropFaulty(EditQueue& batch, const std::vector<int>& variants,
                    const std::vector<edits::Variants>& files,
                    const std::vector<Diagnostic>& errors) const {
        std::set<int> faulty;
        for (const Diagnostic& error : errors) {
            const SourceFile* file = findBy(answer_.files, &SourceFile::name, error.location.file);
            if (file == nullptr) continue;
            if (const auto variant =
                    files[file - answer_.files.data()].variantOnLine(error.location.line))
                faulty.insert(*variant);
        }
        EditQueue kept;
        bool widens = false;
        for (std::size_t at = 0; at < batch.size(); ++at) {
            if (faulty.contains(variants[at])) continue;
            Edit& edit = kept.emplace_back(batch[at]);
            // The error lies beyond the edit's region, so each gets its whole function.
            if (faulty.empty()) widens |= std::exchange(edit.region, edit.body) != edit.body;
        }
        batch = takeBatch(kept);
        return widens || !faulty.empty();
    }

    const WrongAnswer& wrong_;
    const Answer& answer_;
    EditJudge& judge_;
    std::uint64_t steps_ = tracingSteps;  ///< what any call may take
    std::uint64_t work_ = 0;
    int gradings_ = 0;
};

}  // namespace

std::optional<Edit> searchForEdit(const WrongAnswer& wrong, EditJudge& judge) {
    return EditSearch(wrong, judge).run();
}

Answer withEdit(Answer answer, const Edit& edit) {
    std::string& text = answer.files.at(edit.file).text;
    text = edit.appliedTo(text);
    return answer;
}

}  // namespace assay
