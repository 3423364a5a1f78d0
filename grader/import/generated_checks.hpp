#pragma once

#include "import/seen_results.hpp"
#include "import/subjects.hpp"
#include "model/evidence.hpp"

namespace assay::importing {

/// A binding, and checks that compare each function and class with the solution.
class GeneratedChecks {
public:
    /// Reads the draft's code from the assignment at `root`, and notes in it what cannot be bound.
    GeneratedChecks(Draft& draft, const fs::path& root);

    bool isEmpty() const { return subjects_.empty(); }
    /// By their paths in the problem's folder.
    Files files() const;

    /// Leaves out what a compiler's errors point to. False if they point to nothing of the kind.
    bool dropUncompilable(const std::string& errors);
    void dropCheck(const std::string& name, const std::string& why);
    /// Asks about checks that tell too little, and fits tolerances. True if the files have changed.
    bool learnFrom(const std::vector<CheckOutcome>& calibration);

private:
    std::vector<Function> askedFor(const std::vector<Function>& functions);
    std::vector<Function> withoutStateful(std::vector<Function> functions);
    void askAboutResults(const std::vector<Function>& functions);
    bool fitTolerance(CheckedSubject& subject, Magnitudes magnitudes);
    void noteUnread(const SolutionInterface& solution);

    Draft& draft_;
    SolutionText text_;
    std::map<std::string, std::string> documentation_;
    std::string prelude_;
    std::vector<CheckedSubject> subjects_;
};

}  // namespace assay::importing
