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
      runnerHash_(Hasher().add(jdk.identity()).add(hashOfFolder(runnerFolder_)).hex()) {}

std::string JavaSupport::hashFor(const Problem& problem) const {
    return runnerHash_ + jdk_.version() +
           hashOfFiles(assignment_.root(), {Assignment::bindingOf(problem, Language::Java)});
}

void JavaSupport::copyIn(const char* file, const Workspace& workspace) const {
    const fs::path built = pathOf(file);
    const bool usable = machine_.takes(Shortcut::JavaArchives) && fs::exists(built);
    if (built.extension() != ".jsa" || usable) workspace.copyIn(built, file);
}

fs::path JavaSupport::buildRunner() const {
    return machine_.cache().obtain("java-runner", {runnerHash_}, [&](const fs::path& folder) {
        const fs::path classes = folder / "classes";
        const auto archiving = [&](const char* archive) {
            return "-XX:ArchiveClassesAtExit=" + (folder / archive).string();
        };
        fs::create_directory(classes);
        fs::create_directories((folder / jar).parent_path());
        Strings arguments = {"-cp", classes, "-d", classes};
        for (const fs::path& file : filesUnder(runnerFolder_)) {
            if (file.extension() == ".java") arguments.push_back(runnerFolder_ / file);
            if (file.extension() != ".jar") continue;
            machine_.runTool({jdk_.tool("jar"), "xf", runnerFolder_ / file, "org"},
                             "cannot unpack " + file.string(), classes);
        }
        machine_.runTool(jdk_.forRunner().javac({archiving(compilerArchive)}, arguments),
                         "the Java runner does not compile");
        machine_.runTool({jdk_.tool("jar"), "c0f", folder / jar, "-C", classes, "."},
                         "the Java runner could not be packed");
        // An archive serves only the class path that it was made with, to the letter.
        machine_.runTool(
            jdk_.java({archiving(runnerArchive), "-cp", format("../{}", jar), "assay.Rehearsal"}),
            "the Java runner does not start", classes);
        fs::remove_all(classes);
    });
}

const fs::path& JavaSupport::adapterOf(const Problem& problem) {
    const fs::path source = Assignment::bindingOf(problem, Language::Java);
    const auto make = [&](const fs::path& folder) {
        machine_.runTool(jdk_.javac({"-XX:SharedArchiveFile=" + pathOf(compilerArchive).string()},
                                    {"-cp", pathOf(jar), "-d", folder, source}),
                         source.string() + " does not compile");
    };
    return adapters_.get(problem.id, [&] {
        return machine_.cache().obtain("java-adapter", {hashFor(problem)}, make);
    });
}

}  // namespace assay
