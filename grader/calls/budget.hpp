#pragma once

#include <optional>
#include <unordered_map>
#include <utility>

#include "calls/runner.hpp"
#include "model/limits.hpp"

namespace assay {

/// Decides what each call of one check may use. It knows nothing of other checks.
///
/// A call that decides the verdict gets `step_factor` times the reference's steps, and at least
/// `step_floor`.
class Budget {
public:
    /// `reference` is null while its record is being made.
    Budget(const Limits& limits, const ReferenceCalls* reference);

    enum class Purpose {
        Verdict,
        Probe,        ///< a look with a small allowance, where running out proves nothing
        Confirmation  ///< a shrunken input, tried with the allowance that it is owed
    };
    /// Returns the purpose that it replaces.
    Purpose setPurpose(Purpose purpose) { return std::exchange(purpose_, purpose); }

    Allowance allow(std::uint64_t inputHash, std::size_t inputSize);
    void charge(const Reply& reply);

    /// The steps that calls have taken beyond `step_factor` times the reference's.
    std::uint64_t surplus() const { return surplus_; }
    /// Where a property's spending is counted from: its start, and then its first skipped case.
    struct Since {
        std::uint64_t surplus = 0;
        std::optional<int> skippedCase;
    };
    /// Whether a property can afford its case with this index. Cases grow in size, so the allowance
    /// is spread over them, and the last is always affordable.
    bool affordsCase(Since since, int index, int cases) const;
    /// Whether a check can afford another example after so many that took some surplus. The last
    /// are often the hardest, so each is charged only what the cheapest such call took.
    bool affordsExample(std::uint64_t costlyExamples) const;

    /// Probing is limited by counts, not by time, so it ends in the same place in every run.
    bool mayProbeFurther() const;

private:
    std::uint64_t stepsOwed(std::uint64_t inputHash, std::size_t inputSize);

    Limits limits_;
    bool calibrating_;
    Purpose purpose_ = Purpose::Verdict;

    std::unordered_map<std::uint64_t, std::uint64_t> referenceSteps_;  ///< by input hash
    std::uint64_t referenceMost_ = 0;
    std::uint64_t referenceSoFar_ = 0;
    std::size_t largestInput_ = 1;

    std::uint64_t longestCall_ = 0;  ///< in steps, of those that did not run out
    std::uint64_t surplus_ = 0;
    std::uint64_t leastSurplus_ = UINT64_MAX;  ///< of the calls that took any
    std::uint64_t probeSteps_ = 0;
    int probeDelay_ = 0;
};

}  // namespace assay
