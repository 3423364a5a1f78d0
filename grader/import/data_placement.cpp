#include "import/data_placement.hpp"

#include "import/criteria.hpp"
#include "import/given_files.hpp"
#include "import/starter_tests.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

// The suite's tests that the starter has, as running its own files lists them.
std::set<std::string> listedByStarter(DraftFolder& folder, std::size_t index) {
    DraftProblem& problem = folder.draft().problems[index];
    const DraftProblem whole = problem;
    std::erase_if(problem.suite,
                  [&](const std::string& path) { return !problem.starterTests.contains(path); });
    std::set<std::string> listed;
    if (!problem.suite.empty()) {
        for (const auto& [path, text] : problem.starterTests) problem.tests[path] = text;
        folder.save();
        try {
            for (const OfferedCheck& check : folder.offeredTo(index)) listed.insert(check.name);
        } catch (const std::runtime_error& error) {
            folder.draft().decisions.push_back(
                format("Every test is hidden, as the starter's could not be listed: {}",
                       inBrief(error.what())));
        }
    }
    problem = whole;
    folder.save();
    return listed;
}

// The course has stored what the program is to say of a file that its command line makes up.
bool isMeantToMiss(const DraftProblem& problem, const CheckOutcome& outcome,
                   const std::string& file) {
    const auto line = problem.tests.find(outcome.name + ".run");
    return outcome.verdict == Verdict::Passed && line != problem.tests.end() &&
           contains(line->second, file) && problem.tests.contains(outcome.name + ".ans");
}

}  // namespace

void placeData(DraftFolder& folder, std::size_t problem) {
    constexpr int mostRounds = 50;
    DraftProblem& drafted = folder.draft().problems[problem];
    const std::set<std::string> listed = listedByStarter(folder, problem);
    const std::vector<OfferedCheck> offered = folder.offeredTo(problem);
    drafted.hiddenChecks = withheldFrom(drafted, offered, listed);
    const fs::path home = fs::path(Assignment::checksFolder) / drafted.id;
    for (const OfferedCheck& check : offered) {
        const std::string file = fs::path(check.file).lexically_relative(home);
        if (folder.draft().withheld.contains(file) && !drafted.starterTests.contains(file))
            drafted.hiddenChecks.insert(check.name);
    }
    // Each run tells of the first file that it missed, so this goes on until none is new.
    bool hasPlaced = true;
    for (int round = 0; hasPlaced && round < mostRounds; ++round) {
        drafted.criteria = criteriaFor(offered, {}, drafted.hiddenChecks);
        folder.save();
        hasPlaced = false;
        Grader& grader = folder.grader();
        for (const CheckOutcome& outcome :
             grader.referenceOutcomes(grader.rubric().problems[problem])) {
            const bool isHidden =
                drafted.hiddenChecks.contains(outcome.name) ||
                isLabelledHidden(*findBy(offered, &OfferedCheck::name, outcome.name));
            for (const std::string& file : outcome.absentFiles) {
                if (placeSoughtFile(folder.draft(), drafted, outcome.name, isHidden, file))
                    hasPlaced = true;
                if (isMeantToMiss(drafted, outcome, file)) addOnce(drafted.absentFiles, file);
            }
        }
    }
    folder.save();
}

}  // namespace assay::importing
