#pragma once

#include "assignment/assignment.hpp"
#include "toolchain/java/jdk.hpp"
#include "toolchain/recipe.hpp"
#include "util/parallel.hpp"

namespace assay {

/// The trusted pieces that Java answers are compiled and run with, built once and cached.
class JavaSupport {
public:
    JavaSupport(const Assignment& assignment, const Machine& machine, const Jdk& jdk);

    // Paths in a workspace. An archive holds classes ready parsed, and halves a JVM's start-up.
    static constexpr const char* jar = "support/runner.jar";
    static constexpr const char* runnerArchive = "support/runner.jsa";
    static constexpr const char* compilerArchive = "support/javac.jsa";

    /// Whether it goes to javac with the student's files. An adapter is compiled ahead.
    static bool isCompiled(const ProjectFile& file, const Project& project) {
        return file.use == Use::Compiled && (file.owner != FileOwner::Harness || project.framework);
    }

    /// Where the cache has one of the above.
    fs::path pathOf(const char* file) const { return buildRunner() / file; }
    /// Puts one of the above in a workspace. An archive is left out where there is none to use.
    void copyIn(const char* file, const Workspace& workspace) const;
    /// The folder of the adapter's classes.
    const fs::path& adapterOf(const Problem& problem);
    const std::string& runnerHash() const { return runnerHash_; }
    /// Of the JDK and all the sources that the problem needs.
    std::string hashFor(const Problem& problem) const;

private:
    Recipe runnerRecipe() const;
    fs::path buildRunner() const;

    const Assignment& assignment_;
    const Machine& machine_;
    const Jdk& jdk_;
    fs::path runnerFolder_;
    std::string runnerHash_;
    OnceMap<fs::path> adapters_;
};

}  // namespace assay
