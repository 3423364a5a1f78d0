#pragma once

#include <set>

#include "import/case_files.hpp"
#include "import/script_files.hpp"
#include "import/stubs.hpp"
#include "model/evidence.hpp"
#include "util/rational.hpp"

namespace assay::importing {

struct DraftCriterion {
    std::string id;
    std::string title;
    Rational points;
    Strings checks;
    bool proportional = false;
    bool hidden = false;
};

struct DraftCommand {
    std::string name;
    std::string run;
    std::string results;
    bool isHidden = false;
    Strings with;
    std::map<std::string, std::string> weights;  ///< by its tests' names, or how these end
};

struct DraftProblem {
    enum class Judge { Suite, Cases, Commands, GeneratedChecks, LikeReference };

    std::string id;
    Judge judge;
    Strings files;  ///< the student's
    Strings suite;
    std::map<std::string, std::string> weights;  ///< as a command's, for all of its tests
    Strings without;                     ///< the members of a Java solution that are not compared
    Files tests;                         ///< by their paths in testcases/<id>/
    Files starterTests;                  ///< as the starter has them
    std::set<std::string> hiddenChecks;  ///< by the paths that they or their data had
    /// Faults that would earn a share, but are all that is wrong with the starter.
    std::vector<FailureKind> faultsToMend;
    std::string workingFolder;
    Strings absentFiles;  ///< that its cases are meant to look for in vain
    std::vector<DraftCriterion> criteria;

    std::string main;              ///< the file with which its program starts
    std::vector<FoundCase> cases;  ///< in `tests` once it is known how they run
    std::vector<FoundTest> found;  ///< likewise, and then they are the `commands`
    std::vector<DraftCommand> commands;
    std::string build, run, input;  ///< as in a rubric

    bool hasCommandLines() const;
    /// Whether the solution alone is its specification.
    bool isGenerated() const {
        return judge == Judge::GeneratedChecks || judge == Judge::LikeReference;
    }
};

/// The one that makes this check; null if none does.
const DraftCommand* commandOf(const DraftProblem& problem, const std::string& check);
/// Adds it under a name that no other has, with the files that it uses.
void addCommand(DraftProblem& problem, DraftCommand command, const Files& used);

/// An assignment on its way from a course's folder to Assay's.
struct Draft {
    std::string title;
    std::uint64_t seed = 1;
    Language language{};
    Files course;   ///< all that it has; where the starter's differs, the solution's
    Files starter;  ///< empty if there is none
    bool starterHasTests = false;
    std::set<std::string> withheld;  ///< the files that the course itself keeps from students
    Files reference;
    Files asserting;  ///< the reference again, where its preconditions were made assertions
    Files provided;
    Files unplaced;              ///< left out, unless a run is seen to need them
    std::set<std::string> read;  ///< those that one was
    Files testsLeftOut;          ///< those of which no check could be made
    std::optional<Files> stubs;  ///< the starter's; otherwise they are made from the reference
    PrivateParts privateParts = PrivateParts::Dropped;
    Strings standards, flags;
    int javaRelease = 0;  ///< that its build names
    Files scriptStubs;    ///< of a solution that Assay does not compile
    bool usesThreads = false, usesProcesses = false;
    bool failsOnWarnings = false;  ///< as the course's own build does
    std::vector<DraftProblem> problems;
    Strings unbound;    ///< what no check covers, and why
    Strings decisions;  ///< what the instructor should look at
    Strings faults;     ///< what they must mend

    /// The provided files, and the starter's stubs.
    Files given() const;
    /// Whether its path says that it is hidden, or the course keeps it from students.
    bool isSecret(const std::string& path) const;
};

/// Whose build is tried first.
enum class Builder { Assay, Course };

/// Decides whose each file is, and what will judge it. A folder with no solution is an InputError.
Draft draftOf(const CourseFolder& course, Builder builder = Builder::Assay);

std::string rubricOf(const Draft& draft);

}  // namespace assay::importing
