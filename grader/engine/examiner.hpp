#pragma once

#include <set>

#include "harness/data_folders.hpp"
#include "harness/harnesses.hpp"
#include "harness/time_share.hpp"
#include "util/parallel.hpp"

namespace assay {

/// Finds out what an answer does, with each harness that has checks of its problem. Evidence is
/// cached under everything that could change it. Its members may be called from any thread.
class Examiner {
public:
    Examiner(const HarnessParts& parts, std::uint64_t seed);

    enum class Purpose { Grading, Debugging, Packing };

    /// Never throws for the grader's own failure: that comes back as the evidence's `error`.
    Evidence examine(const Problem& problem, const Answer& answer, Swap swap = Swap::None,
                     Purpose purpose = Purpose::Grading);

    /// A problem's share of limited time: checks stop at its deadline, and those that an earlier
    /// turn left waiting go on. Only one thread may then examine.
    struct Turn {
        std::string problem;
        Moment deadline;
        /// Called when a check of that problem, or of one that it requires, has earned something.
        /// Meanwhile, `examine` runs nothing, and gives what is known so far.
        std::function<void(const Problem&)> draft;
    };
    void giveTurn(Turn turn) { turn_ = std::move(turn); }

    /// For the near-miss search, by the harness that has the first check, and never cached. Checks
    /// of other harnesses are left out.
    Evidence screen(const Problem& problem, const Answer& answer, Swap swap, const Strings& checks,
                    Screening screening);
    bool screensVariants(const Problem& problem, const std::string& check) const;
    /// Throws InputError for a `no_leaks` that could never fail.
    void refuseUnseenLeaks(const Problem& problem) const;
    /// Whether variants can be built for that check at all.
    bool canScreen(const Problem& problem, const std::string& check) const;
    /// The sites of a right answer that any check reaches. Empty if that cannot be seen for all.
    /// The answer comes with each of the two kinds of probe.
    std::optional<std::set<int>> trace(const Problem& problem, const Answer& forRunner,
                                       const Answer& forShell);
    /// All of the compiler's errors in the answer's files, as they are built for that check.
    std::vector<Diagnostic> findErrors(const Problem& problem, const Answer& answer, Swap swap,
                                       const std::string& check);
    /// Changes with anything that could change the answer's evidence.
    Strings keyOf(const Problem& problem, const Answer& answer);

    /// From its calibration.
    std::vector<CheckOutcome> referenceOutcomes(const Problem& problem);

    /// What the problem's criteria can choose from.
    std::vector<OfferedCheck> checksOf(const Problem& problem) const;
    /// Of the assignment's files that can affect the problem's checks; the same on any machine.
    std::string hashFor(const Problem& problem) const;
    /// Gets ahead with what examining will need. It does not use the checker, and never throws.
    void prepare(const Problem& problem);
    /// Writes what a prepared assignment needs of the harnesses and the reference under `target`.
    void pack(const Problem& problem, Language language, const fs::path& target);
    /// Builds a program in `folder` that repeats a check's calls, and gives the debugger's command.
    Strings buildForDebugging(const Problem& problem, const Answer& answer,
                              const std::string& check, const std::vector<RecordedCall>& calls,
                              const fs::path& folder);

private:
    /// The checks of a problem that one harness has.
    struct CheckSet {
        Harness* harness;
        Strings checks;
    };
    std::vector<CheckSet> checkSetsOf(const Problem& problem) const;
    CheckSet checkSetWith(const Problem& problem, const std::string& check) const;
    Project projectFor(const Problem& problem, const Answer& answer, Swap swap,
                       const CheckSet& checkSet);
    fs::path dataFor(const Problem& problem, const Answer& answer, const CheckSet& checkSet);
    CheckerJob jobFor(const Problem& problem, const Answer& answer, const CheckSet& checkSet);
    Strings keyFor(const Problem& problem, const Project& project, const CheckSet& checkSet,
                   const CheckerJob& job);
    Evidence examineCheckSet(const Problem& problem, const Answer& answer, Swap swap,
                             Purpose purpose, const CheckSet& checkSet);

    /// For a draft: what the checks have shown so far, where the cache lacks them.
    Evidence knownSoFar(const Strings& key, const Strings& checks) const;

    /// The file that records how the reference fares, from which step budgets derive.
    fs::path calibrationFile(const Problem& problem, Language language);
    fs::path calibrate(const Problem& problem, Language language, Purpose purpose);

    const Assignment& assignment_;
    const Machine& machine_;
    Toolkits& toolkits_;
    std::uint64_t seed_;
    std::vector<std::unique_ptr<Harness>> harnesses_;
    OnceMap<fs::path> calibrations_;
    OnceMap<std::string> checkSetKeys_;
    OnceMap<std::vector<ProjectFile>> harnessFiles_;
    DataFolders data_;
    std::optional<Turn> turn_;
    std::optional<std::pair<Strings, Evidence>> drafting_;  ///< the key and state of running checks
    std::map<Strings, Evidence> incomplete_;  ///< by key; what lacks a check is never cached
};

}  // namespace assay
