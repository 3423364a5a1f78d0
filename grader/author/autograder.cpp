#include "author/package.hpp"
#include "intake/archive.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

void writeAutograder(Grader& grader, const fs::path& zip, Container container) {
    const Rubric& rubric = grader.rubric();
    const FolderSlot draft(grader.machine().cache().workFolder());
    AssetValues values = assetValuesFor(rubric, languages().front().language);
    for (const Problem& problem : rubric.problems) {
        Strings needed = {problem.testsOf};
        for (const Problem* other : grader.wholeRubric().problemsRequiredBy(problem))
            needed.push_back(other->id);
        for (const std::string& id : needed) {
            if (id.empty() || findBy(rubric.problems, &Problem::id, id) != nullptr) continue;
            throw InputError(
                format("{0} cannot be graded without {1}; add --only {1}", problem.id, id));
        }
        for (const Deliverable& deliverable : problem.deliverables) {
            for (const auto& [name, value] :
                 toolkitRowOf(deliverable.language).assetValues(rubric)) {
                if (values[name].empty()) values[name] = value;
            }
            for (const fs::path& file : grader.assignment().standIns(problem, deliverable.language))
                copyFile(grader.assignment().root() / file,
                         draft.path() / "grader/assignment" / file);
        }
    }
    writePackage(draft.path() / "grader", grader, rubric, grader.checker());
    // The rest is for the container to start and end, and for Assay beside the answer.
    constexpr std::int64_t spareSeconds = 60, spareMb = 208;
    const std::int64_t seconds = container.minutes * 60;
    writeAsset("gradescope/run_autograder", draft.path() / "run_autograder",
               {{"SECONDS", std::to_string(seconds - std::min(spareSeconds, seconds / 5))},
                {"MEMORY", std::to_string(container.memoryMb - spareMb)}});
    writeAsset("gradescope/setup.sh", draft.path() / "setup.sh", values);
    writeAtomically(fs::absolute(zip), zipFolder(draft.path()));
}

}  // namespace assay
