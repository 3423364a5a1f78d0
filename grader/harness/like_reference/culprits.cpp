#include "harness/like_reference/culprits.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace assay::sequences {
namespace {

/// A step that was run, with the members that ran before it.
struct Sighting {
    StepAt at;
    const Step* step;
    Fate fate;
    std::vector<int> earlier;  ///< each once, the latest last
    std::size_t length;        ///< of the statements that it depends on

    bool follows(int member) const { return std::ranges::count(earlier, member) > 0; }
};

class CulpritSearch {
public:
    CulpritSearch(const Recording& recording, const Fates& fates) : recording_(recording) {
        for (std::size_t index = 0; index < fates.size(); ++index) {
            std::vector<int> earlier;
            std::size_t length = 0;
            for (std::size_t at = 0; at < fates[index].size(); ++at) {
                const Step& step = recording.sequences[index][at];
                if (step.changes) changers_.insert(step.member);
                if (fates[index][at] == Fate::NotRun) continue;
                (fates[index][at] == Fate::Passed ? passes_ : failures_)
                    .push_back({{index, at},
                                &step,
                                fates[index][at],
                                earlier,
                                length + step.statement.size()});
                std::erase(earlier, step.member);
                earlier.push_back(step.member);
                length += step.changes ? step.statement.size() : 0;
            }
        }
        std::ranges::stable_sort(failures_, {}, &Sighting::length);
    }

    std::map<int, Charge> run() && {
        for (const Sighting& failure : failures_) {
            if (failure.fate == Fate::Disabled) charge(failure);
        }
        for (const Sighting& failure : failures_) {
            if (!isExplained(failure)) charge(failure);
        }
        std::map<int, Charge> all = charges_;
        for (int member = 0; member < std::ssize(recording_.members); ++member) {
            if (!failures_.empty() && !all.contains(member) && !isProven(member, -1))
                all[member] = obstacleTo(member);
        }
        return all;
    }

private:
    bool isExplained(const Sighting& failure) const {
        return charges_.contains(failure.step->member) ||
               std::ranges::any_of(failure.earlier, [&](int member) {
                   return charges_.contains(member) &&
                          (changers_.contains(member) || meddlers_.contains(member));
               });
    }

    void charge(const Sighting& failure) {
        int culprit = failure.step->member;
        if (const auto cause = failure.fate == Fate::Differs ? causeOf(failure) : std::nullopt) {
            culprit = *cause;
            meddlers_.insert(culprit);
        }
        // Provided code fails for what the student's did before it.
        for (auto other = failure.earlier.rbegin();
             other != failure.earlier.rend() && isProvided(culprit); ++other) {
            if (changers_.contains(*other)) culprit = *other;
        }
        charges_.emplace(culprit, Charge{failure.at});
    }

    bool isProvided(int member) const { return !recording_.members[member].isChecked; }

    // The earlier member that is least likely to precede the failures by chance, if any is
    // unlikely.
    std::optional<int> causeOf(const Sighting& failure) const {
        const int member = failure.step->member;
        std::optional<int> cause;
        double leastChance = 0.02;
        for (const int other : failure.earlier) {
            const double chance = other == member ? 1 : chanceOfFollowing(member, other);
            if (chance >= leastChance || !isProven(member, other)) continue;
            leastChance = chance;
            cause = other;
        }
        return cause;
    }

    // That the member, and each other of which this is true, goes wrong only after the suspect.
    double chanceOfFollowing(int member, int suspect) const {
        // A question that was answered rightly just before the suspect's call, and wrongly after
        // it.
        constexpr double chanceOfWitness = 0.01;
        std::set<int> failWithout;
        for (const Sighting& one : failures_) {
            if (!isExplained(one) && !one.follows(suspect)) failWithout.insert(one.step->member);
        }
        if (failWithout.contains(member)) return 1;
        std::set<std::size_t> failed;
        bool hasWitness = false;
        for (const Sighting& one : failures_) {
            if (isExplained(one) || failWithout.contains(one.step->member)) continue;
            failed.insert(one.at.sequence);
            hasWitness = hasWitness || (one.step->member == member && one.step->shows == suspect);
        }
        std::set<std::size_t> with = failed, all = failed;
        for (const Sighting& one : passes_) {
            if (one.step->member != member) continue;
            all.insert(one.at.sequence);
            if (one.follows(suspect)) with.insert(one.at.sequence);
        }
        const double share = static_cast<double>(with.size()) / static_cast<double>(all.size());
        return std::pow(share, failed.size()) * (hasWitness ? chanceOfWitness : 1);
    }

    // Whether it passed more than a constant answer or an empty body would.
    bool isProven(int member, int without) const {
        std::set<std::string> recorded, passed;
        bool hasEffect = false, showedEffect = false;
        for (const Sequence& sequence : recording_.sequences) {
            for (const Step& step : sequence) {
                if (step.member == member && step.isJudged && recorded.size() < 2)
                    recorded.insert(step.thrown + step.result);
                hasEffect = hasEffect || (step.shows == member && step.isJudged);
            }
        }
        for (const Sighting& one : passes_) {
            if (one.follows(without)) continue;
            if (one.step->member == member) passed.insert(one.step->thrown + one.step->result);
            showedEffect =
                showedEffect || (one.step->shows == member && !charges_.contains(one.step->member));
        }
        return passed.size() >= recorded.size() && showedEffect == hasEffect;
    }

    Charge obstacleTo(int member) const {
        for (const Sighting& failure : failures_) {
            if (failure.step->shows == member && failure.fate == Fate::Differs) return {failure.at};
        }
        // The failing member that most often stands in its way.
        std::map<int, int> counts;
        for (const Sequence& sequence : recording_.sequences) {
            std::optional<int> obstacle;
            for (const Step& step : sequence) {
                if (!obstacle && charges_.contains(step.member) &&
                    (step.changes || step.shows == member))
                    obstacle = step.member;
                if (obstacle && (step.member == member || step.shows == member))
                    ++counts[*obstacle];
            }
        }
        const auto most = std::ranges::max_element(counts, {}, &std::pair<const int, int>::second);
        return {most == counts.end() ? failures_[0].at : charges_.at(most->first).at, true};
    }

    const Recording& recording_;
    std::vector<Sighting> passes_, failures_;
    std::set<int> changers_;
    std::set<int> meddlers_;  ///< those that spoil what later calls give
    std::map<int, Charge> charges_;
};

}  // namespace

std::map<int, Charge> findCulprits(const Recording& recording, const Fates& fates) {
    return CulpritSearch(recording, fates).run();
}

}  // namespace assay::sequences
