#include "author/package.hpp"
#include "intake/archive.hpp"
#include "toolchain/java/jdk.hpp"
#include "util/lists.hpp"

namespace assay {

void writeAutograder(Grader& grader, const fs::path& zip) {
    const Rubric& rubric = grader.rubric();
    std::vector<Language> languages = {Language::Cpp};
    for (const Problem& problem : rubric.problems) {
        if (!problem.javaFile.empty()) addOnce(languages, Language::Java);
    }
    const FolderSlot draft(grader.workshop().cache.workFolder());
    writePackage(draft.path() / "grader", grader.workshop(), rubric, grader.checker(), languages);
    writeAsset("gradescope/run_autograder", draft.path() / "run_autograder");
    writeAsset(
        "gradescope/setup.sh", draft.path() / "setup.sh",
        {{"JDK", languages.size() > 1 ? std::to_string(Jdk::versionFor(rubric.javaRelease)) : ""}});
    writeAtomically(fs::absolute(zip), zipFolder(draft.path()));
}

}  // namespace assay
