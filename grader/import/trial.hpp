#pragma once

#include "author/copied_code.hpp"
#include "import/draft.hpp"
#include "import/observer.hpp"

namespace assay::importing {

/// The solution as one build leaves it.
struct BuiltSolution {
    std::string line;  ///< empty if nothing is built
    Files given;       ///< the files that the build needs, and that students do not have yet
    Files project;
    bool isCourses = false;
};

/// Runs of one problem's tests on the solution, among the course's files.
class Trial {
public:
    Trial(Draft& draft, DraftProblem& problem, const Observer& observer);

    Draft& draft() const { return draft_; }
    DraftProblem& problem() const { return problem_; }
    const Observer& observer() const { return observer_; }

    /// The solution and what is provided.
    const Files& project() const { return project_; }
    /// All else that the course has, and its own versions of what is provided.
    const Files& spare() const { return spare_; }

    /// Nothing if the line fails; `complaint` then says why.
    std::optional<BuiltSolution> build(const std::string& line);
    const std::string& complaint() const { return complaint_; }
    /// Makes it the problem's build, and gives students what it needs.
    void adopt(const BuiltSolution& built);

    Observation run(const BuiltSolution& built, const std::string& line) const;
    Files neededBy(const BuiltSolution& built, const std::string& line, const Observation& whole,
                   const Observer::Likeness& isAlike) const;
    /// Whether a check that uses these files must be hidden.
    bool holdsSecret(const Files& used) const;
    /// Hides each command whose helpers define something that only hidden commands use.
    void hideSharersOfSecrets() const;
    /// The sandbox lets nothing be written in /tmp, so this points such paths in the line and in
    /// the test's files to the working folder. Returns the changed line.
    std::string avoidTmp(const std::string& line, const Observation& seen);

private:
    Draft& draft_;
    DraftProblem& problem_;
    const Observer& observer_;
    Files project_, spare_;
    SolutionFingerprint solution_;
    std::string complaint_;
};

}  // namespace assay::importing
