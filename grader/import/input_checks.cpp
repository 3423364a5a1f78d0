#include "import/input_checks.hpp"

#include "harness/cases/format_inference.hpp"
#include "harness/cases/generated_cases.hpp"
#include "harness/cases/stored_cases.hpp"
#include "import/criteria.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {

void inferInputFormat(DraftFolder& folder, std::size_t problem) {
    DraftProblem& drafted = folder.draft().problems[problem];
    const Problem& asked = folder.grader().rubric().problems[problem];
    Strings inputs;
    for (const StoredCase& one : readStoredCases(folder.grader().assignment(), asked)) {
        if (!one.commandLine.empty() || !one.run.args.empty() || !one.run.files.empty() ||
            !one.writtenFiles.empty())
            return;
        // A kit has the format, whose ranges would tell of the hidden cases.
        if (asked.visibilityOf(one.name) == Visibility::Visible) inputs.push_back(one.run.input);
    }
    drafted.input = input_format::infer(inputs);
    if (drafted.input.empty()) return;
    drafted.criteria.push_back({generatedCheck, generatedCheck, 1, {generatedCheck}});
    folder.save();
    const Evidence evidence = folder.examineOwn(problem, Assignment::referenceFolder);
    const CheckOutcome* outcome = findBy(evidence.checks, &CheckOutcome::name, generatedCheck);
    if (outcome != nullptr && outcome->verdict == Verdict::Passed) {
        folder.draft().decisions.push_back(
            format("{}: students must also do what the solution does on generated input like that "
                   "of your cases. If the task rules out some of this, narrow 'input' in "
                   "rubric.yaml, or remove it with its criterion:\n{}",
                   drafted.id, trim(drafted.input)));
        return;
    }
    drafted.input.clear();
    drafted.criteria.pop_back();
    folder.save();
}

}  // namespace assay::importing
