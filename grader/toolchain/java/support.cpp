#include "toolchain/java/support.hpp"

#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay {

JavaSupport::JavaSupport(const Assignment& assignment, const Machine& machine, const Jdk& jdk)
    : assignment_(assignment),
      machine_(machine),
      jdk_(jdk),
      runnerFolder_(installation::library("runner/java")),
      runnerHash_(Hasher()
                      .add(runnerRecipe().key({jdk.identity(), hashOfFolder(runnerFolder_)},
                                              machine.cache()))
                      .hex()) {}

std::string JavaSupport::hashFor(const Problem& problem) const {
    return runnerHash_ + jdk_.version() +
           hashOfFiles(assignment_.root(), {Assignment::bindingOf(problem, Language::Java)});
}

void JavaSupport::copyIn(const char* file, const Workspace& workspace) const {
    const fs::path built = pathOf(file);
    const bool usable = machine_.takes(Shortcut::JavaArchives) && fs::exists(built);
    if (built.extension() != ".jsa" || usable) workspace.copyIn(built, file);
}

Recipe JavaSupport::runnerRecipe() const {
    const auto archiving = [](const char* archive) {
        return format("-XX:ArchiveClassesAtExit=../{}", archive);
    };
    const std::string packed = format("../{}", jar);
    Recipe recipe;
    Strings arguments = {"-cp", ".", "-d", "."};
    for (const fs::path& file : filesUnder(runnerFolder_)) {
        if (file.extension() == ".java") arguments.push_back(runnerFolder_ / file);
        if (file.extension() != ".jar") continue;
        recipe.steps.push_back({{jdk_.tool("jar"), "xf", runnerFolder_ / file, "org"},
                                "cannot unpack " + file.string(),
                                "classes"});
    }
    recipe.steps.push_back({jdk_.forRunner().javac({archiving(compilerArchive)}, arguments),
                            "the Java runner does not compile", "classes"});
    recipe.steps.push_back(
        {{jdk_.tool("jar"), "c0f", packed, "."}, "the Java runner could not be packed", "classes"});
    // An archive serves only the class path that it was made with, to the letter.
    recipe.steps.push_back({jdk_.java({archiving(runnerArchive), "-cp", packed, "assay.Rehearsal"}),
                            "the Java runner does not start", "classes"});
    return recipe;
}

fs::path JavaSupport::buildRunner() const {
    return machine_.cache().obtain("java-runner", {runnerHash_}, [&](const fs::path& folder) {
        fs::create_directory(folder / "classes");
        fs::create_directories((folder / jar).parent_path());
        runnerRecipe().follow(machine_, folder);
        fs::remove_all(folder / "classes");
    });
}

const fs::path& JavaSupport::adapterOf(const Problem& problem) {
    return adapters_.get(problem.id, [&] {
        const fs::path source = Assignment::bindingOf(problem, Language::Java);
        const fs::path copy = source.filename();
        const Recipe recipe{
            {{jdk_.javac({"-XX:SharedArchiveFile=" + pathOf(compilerArchive).string()},
                         {"-cp", pathOf(jar), "-d", ".", copy}),
              source.string() + " does not compile"}}};
        return machine_.cache().obtain(
            "java-adapter", recipe.key({hashFor(problem)}, machine_.cache()),
            [&](const fs::path& folder) {
                writeFile(folder / copy, readFile(assignment_.root() / source));
                recipe.follow(machine_, folder);
                fs::remove(folder / copy);
            });
    });
}

}  // namespace assay
