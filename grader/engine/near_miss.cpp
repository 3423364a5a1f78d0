#include "engine/near_miss.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "assay/protocol.hpp"
#include "engine/edit_batch.hpp"
#include "engine/edit_ranking.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using edits::Edit;
using edits::Region;

// The bounds of one search.
constexpr std::size_t mostCandidates = 640;
constexpr std::size_t mostBatches = 4;
constexpr int mostOwnBuilds = 4;
constexpr int mostSyntaxChecks = 20;
constexpr int mostGradings = 3;
constexpr std::uint64_t mostWork = 500'000'000;

constexpr std::size_t mostPartlyReached = 80;
constexpr std::size_t candidatesForSecondEdit = 230;
constexpr int compileRounds = 4;
constexpr std::size_t checksTraced = 4;  // of the failing ones, and as many that pass
constexpr std::uint64_t tracingSteps = 3'000'000;
constexpr std::uint64_t fewestSteps = 100'000;

bool hasFailed(const CheckOutcome& outcome) { return outcome.verdict == Verdict::Failed; }

/// What is left of the bounds. The search for a second edit makes do with it.
struct SearchAllowance {
    std::size_t candidates = mostCandidates, batches = mostBatches;
    int ownBuilds = mostOwnBuilds, syntaxChecks = mostSyntaxChecks, gradings = mostGradings;
    std::uint64_t work = mostWork;
    std::uint64_t steps = tracingSteps;  ///< what any call may take
};

class EditSearch {
public:
    /// `earlier` made this answer, in a search for a second edit.
    EditSearch(const WrongAnswer& wrong, EditJudge& judge, SearchAllowance& left,
               const FirstEdit* earlier = nullptr)
        : wrong_(wrong), answer_(wrong.answer), judge_(judge), left_(left), earlier_(earlier) {}

    /// Leaves `batchesKept` of the shared builds for a later search.
    std::optional<Edit> run(std::size_t batchesKept = 0) {
        const Evidence& evidence = wrong_.evidence;
        const bool lacksPart = std::ranges::any_of(evidence.checks, [](const CheckOutcome& one) {
            return one.failure.kind == FailureKind::Interface;
        });
        if (lacksPart || !evidence.obstacle.empty() || !evidence.diagnostics.empty())
            return mendErrors();

        for (Edit& edit : rankedEdits(wrong_, earlier_, edits::editsOf))
            (edit.region.kind == Region::Kind::None ? alone_ : shared_).push_back(std::move(edit));
        std::erase_if(alone_, [](const Edit& edit) { return edit.mendsInterface; });
        // Code that copies too much would use up the work of the search before their turn came.
        if (!alone_.empty() && alone_[0].rarity <= commonSlip) {
            if (auto found = tryEach(std::exchange(alone_, {}))) return found;
        }
        yieldsToLeads_ = earlier_ == nullptr;
        if (earlier_ == nullptr) keepReached(shared_);
        return tryBatches(batchesKept);
    }

    /// Tries the edits that `run` left for the sake of a lead.
    std::optional<Edit> resume() {
        yieldsToLeads_ = false;
        return tryBatches(0);
    }

    const Leads& leads() const { return leads_; }

private:
    bool mayGoOn() const { return left_.work > 0 && left_.gradings > 0; }

    // A strong lead and a common slip are likelier than one of the rarest.
    std::size_t candidatesAllowed() const {
        const bool yields = yieldsToLeads_ && leads_.hasStrongOne();
        if (yields && left_.batches < 2) return 0;
        return left_.candidates - std::min(left_.candidates, yields ? candidatesForSecondEdit : 0);
    }

    std::optional<Edit> tryBatches(std::size_t batchesKept) {
        const auto hasRoom = [&] {
            return !shared_.empty() && left_.batches > batchesKept && candidatesAllowed() > 0 &&
                   mayGoOn();
        };
        do {
            if (hasRoom()) {
                EditQueue batch = takeBatch(shared_, candidatesAllowed());
                --left_.batches;
                left_.candidates -= batch.size();
                if (auto found = tryTogether(std::move(batch))) return found;
            }
            if (auto found = tryEach(std::exchange(alone_, {}))) return found;
        } while (hasRoom());
        return std::nullopt;
    }

    std::optional<Edit> mendErrors() {
        leads_.unedited = {-1, 0};
        const std::vector<Diagnostic>& errors = wrong_.evidence.diagnostics;
        const Location place = errors.empty() ? Location() : errors[0].location;
        const SourceFile* faulty = findBy(answer_.files, &SourceFile::name, place.file);
        return tryEach(rankedEdits(
            wrong_, earlier_, [&](const std::string& text, const edits::Context& context) {
                const bool isFaulty = faulty != nullptr && &faulty->text == &text;
                return edits::editsForError(text, isFaulty ? place.line : 0, context);
            }));
    }

    std::optional<Edit> tryEach(const EditQueue& queue) {
        constexpr int checksForSecondEdit = 6;
        const std::vector<Diagnostic>& before = wrong_.evidence.diagnostics;
        for (const Edit& edit : queue) {
            const bool hasLead = earlier_ == nullptr && !before.empty() && !leads_.empty();
            if (!mayGoOn() || left_.syntaxChecks <= (hasLead ? checksForSecondEdit : 0) ||
                left_.ownBuilds == 0)
                break;
            --left_.syntaxChecks;
            const Answer edited = withEdits(answer_, {edit});
            const std::vector<Diagnostic> errors = judge_.findErrors(edited);
            // Dropping a statement removes any compile error in it, so that shows no progress.
            const bool mayLead = before.empty() || !edit.dropsStatement;
            if (!errors.empty()) {
                if (mayLead && !before.empty() && errors.size() <= before.size() &&
                    errors[0].location.line > before[0].location.line)
                    leads_.add({{-1, 1}, edit});
                continue;
            }
            --left_.ownBuilds;
            const Evidence evidence = screen(edited, wrong_.checks, {0});
            if (survivorOf(evidence) && isRight(edit)) return edit;
            if (mayLead && !evidence.checks.empty())
                leads_.noteOutcome(wrong_, evidence.checks.back(), edit);
        }
        return std::nullopt;
    }

    bool isRight(const Edit& edit) {
        --left_.gradings;
        return judge_.isRight(withEdits(answer_, {edit}));
    }

    static std::optional<int> survivorOf(const Evidence& evidence) {
        if (evidence.checks.empty() || evidence.checks.back().verdict != Verdict::Passed)
            return std::nullopt;
        return evidence.checks.back().trial->variant;
    }

    // Code of our making can defeat a tool. That is an error only if the student's own does too.
    Evidence screen(const Answer& answer, const Strings& checks, const std::vector<int>& variants) {
        Screening screening{variants, left_.steps, left_.work};
        // Tracing makes every call that grading made, as the longest sets the step budget.
        for (const CheckOutcome& outcome : wrong_.evidence.checks) {
            if (outcome.failedCase && variants[0] != protocol::tracingVariant)
                screening.counterexamples[outcome.name] = *outcome.failedCase;
        }
        Evidence evidence = judge_.screen(answer, checks, screening);
        if (!evidence.error.empty()) evidence = judge_.screen(answer, checks, screening);
        for (const CheckOutcome& outcome : evidence.checks)
            left_.work -= std::min(left_.work, outcome.trial->work);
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
    // too, it is less likely to be. What only the first check reaches may be one of two, and is
    // last.
    void keepReached(EditQueue& queue) {
        if (!judge_.traces() || queue.empty()) return;
        std::vector<edits::Variants> files = emptyVariantsOf(answer_);
        std::vector<std::vector<std::optional<int>>> sites;
        for (const Edit& edit : queue) {
            auto& own = sites.emplace_back();
            for (const Edit* place : edit.places())
                own.push_back(files[edit.file].watch(place->nearest));
        }
        const Evidence traced =
            screen(withVariants(answer_, files), checksToTrace(), {protocol::tracingVariant});
        left_.steps = fewestSteps;
        std::set<const Edit*> unreached, unreachedByFirst;
        for (const CheckOutcome& outcome : traced.checks) {
            const VariantTrial& trial = *outcome.trial;
            left_.steps = std::max(left_.steps, std::min(4 * trial.longestCall, tracingSteps));
            // A run that was cut short, or went otherwise than in grading, shows too little.
            const CheckOutcome* graded =
                findBy(wrong_.evidence.checks, &CheckOutcome::name, outcome.name);
            if (graded == nullptr || graded->verdict != outcome.verdict || trial.reached.empty() ||
                (trial.ranOut && graded->failure.kind != FailureKind::StepLimit))
                continue;
            const auto isReached = [&](std::optional<int> site) {
                return !site || has(trial.reached, *site);
            };
            for (std::size_t at = 0; at < queue.size(); ++at) {
                if (std::ranges::any_of(sites[at], isReached)) continue;
                if (hasFailed(outcome)) unreached.insert(&queue[at]);
                if (outcome.name == wrong_.checks[0]) unreachedByFirst.insert(&queue[at]);
                // That says where to look, and not how evident the slip is.
                if (queue[at].rarity > evidentSlip + 3) queue[at].rarity -= 3;
            }
        }
        EditQueue reached, partly;
        for (const Edit& edit : queue) {
            if (!unreachedByFirst.contains(&edit))
                (unreached.contains(&edit) ? partly : reached).push_back(edit);
        }
        std::ranges::stable_sort(reached, {}, &Edit::rarity);
        partly.resize(std::min(partly.size(), mostPartlyReached));
        append(reached, partly);
        queue = std::move(reached);
    }

    // The answer as it is runs first, to show which edits bring it closer.
    Evidence screenBatch(const Answer& built, const EditQueue& batch, std::vector<int> variants) {
        const std::vector<int> ofEdits = variants;
        if (earlier_ == nullptr && judge_.traces() && leads_.empty())
            variants.insert(variants.begin(), 0);
        Evidence evidence = screen(built, wrong_.checks, variants);
        for (const CheckOutcome& outcome : evidence.checks) {
            const VariantTrial& trial = *outcome.trial;
            if (trial.variant == 0) {
                leads_.unedited = {trial.checksPassed, trial.likeness};
            } else if (const auto own = std::ranges::find(ofEdits, trial.variant);
                       own != ofEdits.end()) {
                leads_.noteOutcome(wrong_, outcome, batch[own - ofEdits.begin()]);
            }
        }
        // Within our build it may pass by the luck of its undefined behaviour.
        if (survivorOf(evidence) == 0 && variants.size() > ofEdits.size())
            return screen(built, wrong_.checks, ofEdits);
        return evidence;
    }

    std::optional<Edit> tryTogether(EditQueue batch) {
        for (int round = 0;
             round < compileRounds + mostGradings - left_.gradings && !batch.empty() && mayGoOn();
             ++round) {
            std::vector<edits::Variants> files = emptyVariantsOf(answer_);
            std::vector<int> variants;
            for (const Edit& edit : batch)
                variants.push_back(files[edit.file].add(edit).value_or(0));
            const Answer built = withVariants(answer_, files);
            Evidence evidence;
            evidence.diagnostics = judge_.findErrors(built);
            if (evidence.diagnostics.empty()) evidence = screenBatch(built, batch, variants);
            if (const auto survivor = survivorOf(evidence)) {
                const auto found =
                    batch.begin() + (std::ranges::find(variants, *survivor) - variants.begin());
                if (isRight(*found)) return *found;
                batch.erase(batch.begin(), found + 1);
            } else if (evidence.diagnostics.empty() ||
                       !dropFaulty(answer_, batch, variants, files, evidence.diagnostics)) {
                break;
            }
        }
        return std::nullopt;
    }

    const WrongAnswer& wrong_;
    const Answer& answer_;
    EditJudge& judge_;
    SearchAllowance& left_;
    const FirstEdit* earlier_;
    EditQueue shared_, alone_;  ///< still to be tried
    Leads leads_;
    bool yieldsToLeads_ = false;
};

bool breaksNothing(const Evidence& before, const Evidence& after) {
    return std::ranges::all_of(before.checks, [&](const CheckOutcome& one) {
        const CheckOutcome* now = findBy(after.checks, &CheckOutcome::name, one.name);
        return one.verdict != Verdict::Passed || (now != nullptr && !hasFailed(*now));
    });
}

std::optional<WrongAnswer> whatIsLeft(const WrongAnswer& wrong, const Lead& lead, EditJudge& judge,
                                      SearchAllowance& left) {
    const Answer edited = withEdits(wrong.answer, {lead.edit});
    if (lead.passesChecks) {
        WrongAnswer rest{edited, {}, wrong.checks, wrong.contexts};
        for (auto& context : rest.contexts) {
            if (context) context->wrongLines.clear();
        }
        return rest;
    }
    --left.gradings;
    auto rest = judge.examine(edited);
    if (!rest || !breaksNothing(wrong.evidence, rest->evidence)) return std::nullopt;
    return rest;
}

std::vector<Edit> joinEdits(const Edit& first, const Edit& second) {
    std::vector<Edit> both = {first, second};
    std::ranges::sort(both, {}, [](const Edit& one) { return std::pair(one.file, one.begin); });
    if (!isSameSlip(first, second)) return both;
    Edit whole = std::move(both[0]);
    append(whole.repeats, std::exchange(both[1].repeats, {}));
    whole.repeats.push_back(both[1]);
    std::ranges::sort(whole.repeats, {}, &Edit::begin);
    return {whole};
}

}  // namespace

std::vector<Edit> searchForEdits(const WrongAnswer& wrong, EditJudge& judge) {
    SearchAllowance left;
    EditSearch search(wrong, judge, left);
    if (const auto only = search.run()) return {*only};
    const std::vector<Lead> leads = search.leads().best();
    for (const Lead& lead : leads) {
        // One grading shows what the lead leaves wrong, and another accepts the second edit.
        if (left.gradings < 2 || left.work == 0 || left.batches == 0 || left.candidates == 0) break;
        const auto rest = whatIsLeft(wrong, lead, judge, left);
        if (!rest) continue;
        const std::size_t forNextLead = &lead == &leads.back() ? 0 : left.batches / 2;
        const FirstEdit first{lead.edit, search.leads()};
        if (const auto second = EditSearch(*rest, judge, left, &first).run(forNextLead))
            return joinEdits(lead.edit, *edits::asEditBefore(lead.edit, *second));
    }
    if (const auto only = search.resume()) return {*only};
    return {};
}

Answer withEdits(Answer answer, const std::vector<Edit>& edits) {
    for (std::size_t file = 0; file < answer.files.size(); ++file) {
        std::vector<const Edit*> places;
        for (const Edit& edit : edits) {
            if (edit.file == file) append(places, edit.places());
        }
        std::string& text = answer.files[file].text;
        text = edits::textWith(places, text, 0, text.size());
    }
    return answer;
}

}  // namespace assay
