#include "engine/near_miss.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "assay/protocol.hpp"
#include "source/lexer.hpp"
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

constexpr std::size_t mostLeads = 2, mostPartlyReached = 80;
constexpr std::size_t candidatesForSecondEdit = 230;
constexpr int commonSlip = 20;
constexpr int evidentSlip = 9;  // Code with one of these is seldom right.
constexpr int compileRounds = 4;
constexpr std::size_t checksTraced = 4;  // of the failing ones, and as many that pass
constexpr std::uint64_t tracingSteps = 3'000'000;
constexpr std::uint64_t fewestSteps = 100'000;

bool hasFailed(const CheckOutcome& outcome) { return outcome.verdict == Verdict::Failed; }

bool isSameSlip(const Edit& one, const Edit& other) {
    return !one.kin.empty() && one.kin == other.kin && one.file == other.file;
}

/// What is left of the bounds. The search for a second edit makes do with it.
struct SearchAllowance {
    std::size_t candidates = mostCandidates, batches = mostBatches;
    int ownBuilds = mostOwnBuilds, syntaxChecks = mostSyntaxChecks, gradings = mostGradings;
    std::uint64_t work = mostWork;
    std::uint64_t steps = tracingSteps;  ///< what any call may take
};

/// How far a variant got: the checks that it passed, and how like the right one its wrong output
/// is.
using Headway = std::pair<int, int>;

/// An edit that did not make the answer right, and how far it got.
struct Lead {
    Headway headway;
    Edit edit;
    bool passesChecks = false;  ///< and differs from the reference only on varied inputs
};

using EditKey = std::tuple<std::size_t, std::size_t, std::size_t, std::string, std::size_t>;

EditKey keyOf(const Edit& edit) {
    return {edit.file, edit.begin, edit.end, edit.replacement, edit.repeats.size()};
}

/// What the search for a first edit leaves to the search for a second.
struct FirstEdit {
    const Edit& edit;
    /// To add to the rarity of other edits, by whether they did good or harm alone.
    const std::map<EditKey, int>& hindsight;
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

        for (Edit& edit : candidates(edits::editsOf))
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

    /// The best first, and no two in one place.
    std::vector<Lead> leads() const {
        std::vector<Lead> all = leads_, best;
        // A likeness may be chance, and the more so the rarer the slip.
        std::ranges::stable_sort(all, std::greater(), [&](const Lead& lead) {
            return std::tuple(std::max(lead.headway.first, unedited_.first), isStrong(lead),
                              lead.passesChecks ? 0 : lead.headway.second - 4 * lead.edit.rarity);
        });
        for (const Lead& lead : all) {
            const auto meets = [&](const Lead& one) { return one.edit.overlaps(lead.edit); };
            if ((lead.headway > unedited_ || isStrong(lead)) && best.size() < mostLeads &&
                std::ranges::none_of(best, meets))
                best.push_back(lead);
        }
        return best;
    }

    const std::map<EditKey, int>& hindsight() const { return hindsight_; }

private:
    bool mayGoOn() const { return left_.work > 0 && left_.gradings > 0; }

    // It mends a check or much of the output, or is an evident slip that changes the output.
    bool isStrong(const Lead& lead) const {
        constexpr int muchLikeness = 400;
        const auto [passed, likeness] = lead.headway;
        if (passed != unedited_.first) return passed > unedited_.first;
        return likeness >= unedited_.second + muchLikeness ||
               (lead.edit.rarity <= evidentSlip && likeness != unedited_.second && likeness > 0);
    }

    // A strong lead and a common slip are likelier than one of the rarest.
    std::size_t candidatesAllowed() const {
        const bool yields = yieldsToLeads_ && std::ranges::any_of(leads_, [&](const Lead& lead) {
                                return isStrong(lead);
                            });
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

    void noteHeadway(const CheckOutcome& outcome, const Edit& edit) {
        if (!hasFailed(outcome)) return;
        const Headway headway{outcome.trial->checksPassed, outcome.trial->likeness};
        const CheckOutcome* before =
            findBy(wrong_.evidence.checks, &CheckOutcome::name, outcome.name);
        // Two slips are independent only if mending one breaks nothing that worked.
        if (before != nullptr && before->verdict == Verdict::Passed) return;
        leads_.push_back({headway, edit, headway.first == std::ssize(wrong_.checks)});
        if (headway == unedited_) return;
        hindsight_[keyOf(edit)] = headway.first > unedited_.first ? -commonSlip
                                  : headway > unedited_           ? -commonSlip / 2
                                  : headway.second == 0           ? commonSlip
                                                                  : 0;
    }

    // Where a sanitizer stopped the code, or the compiler warned of it.
    std::set<int> suspectLinesOf(const SourceFile& file) const {
        std::set<int> lines;
        const auto add = [&](const Location& place) {
            if (place.file == file.name || place.file == file.path) lines.insert(place.line);
        };
        for (const CheckOutcome& outcome : wrong_.evidence.checks) {
            add(outcome.failure.location);
            for (const Clue& clue : outcome.failure.clues) add(clue.location);
        }
        return lines;
    }

    // False if it meets the first edit.
    bool rankAsSecond(Edit& edit) const {
        const auto before = edits::asEditBefore(earlier_->edit, edit);
        if (!before) return false;
        if (isSameSlip(earlier_->edit, edit)) edit.rarity -= commonSlip;
        if (const auto known = earlier_->hindsight.find(keyOf(*before));
            known != earlier_->hindsight.end())
            edit.rarity += known->second;
        return true;
    }

    template <class Make>
    EditQueue candidates(const Make& make) const {
        EditQueue all;
        for (std::size_t file = 0; file < answer_.files.size(); ++file) {
            if (!wrong_.contexts[file]) continue;
            const std::string& text = answer_.files[file].text;
            const std::set<int> suspect = suspectLinesOf(answer_.files[file]);
            for (Edit& edit : make(text, *wrong_.contexts[file])) {
                const auto place = [&](Edit& one) {
                    one.file = file;
                    if (one.changesFlow && wrong_.contexts[file]->dialect.checksFlow &&
                        one.region.kind != Region::Kind::None)
                        one.region = one.body;
                };
                place(edit);
                std::ranges::for_each(edit.repeats, place);
                if (earlier_ != nullptr && !rankAsSecond(edit)) continue;
                if (edit.rarity > evidentSlip && edit.region.kind != Region::Kind::None &&
                    suspect.contains(lineAt(text, edit.begin)))
                    edit.rarity = std::max(evidentSlip + 1, edit.rarity - commonSlip / 2);
                all.push_back(std::move(edit));
            }
        }
        std::ranges::stable_sort(all, {}, &Edit::rarity);
        return all;
    }

    std::optional<Edit> mendErrors() {
        unedited_ = {-1, 0};
        const std::vector<Diagnostic>& errors = wrong_.evidence.diagnostics;
        const Location place = errors.empty() ? Location() : errors[0].location;
        const SourceFile* faulty = findBy(answer_.files, &SourceFile::name, place.file);
        return tryEach(candidates([&](const std::string& text, const edits::Context& context) {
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
                    leads_.push_back({{-1, 1}, edit});
                continue;
            }
            --left_.ownBuilds;
            const Evidence evidence = screen(edited, wrong_.checks, {0});
            if (survivorOf(evidence) && isRight(edit)) return edit;
            if (mayLead && !evidence.checks.empty()) noteHeadway(evidence.checks.back(), edit);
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
    // too, it is less likely to be. What only the first check reaches may be one of two, and is
    // last.
    void keepReached(EditQueue& queue) {
        if (!judge_.traces() || queue.empty()) return;
        std::vector<edits::Variants> files = emptyVariants();
        std::vector<std::vector<std::optional<int>>> sites;
        for (const Edit& edit : queue) {
            auto& own = sites.emplace_back();
            for (const Edit* place : edit.places())
                own.push_back(files[edit.file].watch(place->nearest));
        }
        const Evidence traced =
            screen(answerOf(files), checksToTrace(), {protocol::tracingVariant});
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

    static EditQueue takeBatch(EditQueue& queue, std::size_t most = mostCandidates) {
        EditQueue batch, rest;
        std::size_t tokens = 0;
        for (Edit& edit : queue) {
            std::vector<Region> regions;
            for (const Edit* place : edit.places()) {
                if (regions.empty() || place->region.end > regions.back().end ||
                    place->region.begin < regions.back().begin)
                    regions.push_back(place->region);
            }
            std::size_t own = 0;
            for (const Region& region : regions) own += region.tokens;
            const bool fits = tokens + own <= tokensInBatch && batch.size() < most;
            if (fits) tokens += own + regions.size() * edits::Variants::tokensAroundEach;
            (fits ? batch : rest).push_back(std::move(edit));
        }
        queue = std::move(rest);
        return batch;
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
                unedited_ = {trial.checksPassed, trial.likeness};
            } else if (const auto own = std::ranges::find(ofEdits, trial.variant);
                       own != ofEdits.end()) {
                noteHeadway(outcome, batch[own - ofEdits.begin()]);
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
            std::vector<edits::Variants> files = emptyVariants();
            std::vector<int> variants;
            for (const Edit& edit : batch)
                variants.push_back(files[edit.file].add(edit).value_or(0));
            const Answer built = answerOf(files);
            Evidence evidence;
            evidence.diagnostics = judge_.findErrors(built);
            if (evidence.diagnostics.empty()) evidence = screenBatch(built, batch, variants);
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

    // Drops the edits that caused compile errors. False if no edit can be blamed.
    bool dropFaulty(EditQueue& batch, const std::vector<int>& variants,
                    const std::vector<edits::Variants>& files,
                    const std::vector<Diagnostic>& errors) const {
        std::set<int> faulty;
        // gcc reports an unknown name only once in each function.
        const auto blameAlike = [&](int variant, const std::string& message) {
            const Edit& blamed = batch.at(std::ranges::find(variants, variant) - variants.begin());
            for (std::size_t at = 0; at < batch.size() && contains(message, "undeclared"); ++at) {
                if (batch[at].replacement == blamed.replacement && batch[at].slip == blamed.slip &&
                    batch[at].body == blamed.body && contains(message, blamed.replacement) &&
                    !blamed.replacement.empty())
                    faulty.insert(variants[at]);
            }
        };
        for (const Diagnostic& error : errors) {
            const SourceFile* file = findBy(answer_.files, &SourceFile::name, error.location.file);
            if (file == nullptr) continue;
            if (const auto variant =
                    files[file - answer_.files.data()].variantOnLine(error.location.line)) {
                faulty.insert(*variant);
                blameAlike(*variant, error.message);
            }
        }
        EditQueue kept;
        bool widens = false;
        for (std::size_t at = 0; at < batch.size(); ++at) {
            if (faulty.contains(variants[at]) || (faulty.empty() && !batch[at].repeats.empty()))
                continue;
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
    SearchAllowance& left_;
    const FirstEdit* earlier_;
    EditQueue shared_, alone_;  ///< still to be tried
    std::vector<Lead> leads_;
    std::map<EditKey, int> hindsight_;
    Headway unedited_;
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
    const std::vector<Lead> leads = search.leads();
    for (const Lead& lead : leads) {
        // One grading shows what the lead leaves wrong, and another accepts the second edit.
        if (left.gradings < 2 || left.work == 0 || left.batches == 0 || left.candidates == 0) break;
        const auto rest = whatIsLeft(wrong, lead, judge, left);
        if (!rest) continue;
        const std::size_t forNextLead = &lead == &leads.back() ? 0 : left.batches / 2;
        const FirstEdit first{lead.edit, search.hindsight()};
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
