#pragma once

#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/runner_policy.hpp"
#include "util/parallel.hpp"

namespace assay {

/// The trusted pieces that C and C++ answers are linked with and run by, built once and cached.
class CppSupport {
public:
    CppSupport(const Assignment& assignment, const Machine& machine, const Compiler& compiler);

    struct Files {
        fs::path runner;     ///< for a project that replaces no operator
        fs::path framework;  ///< empty if the project has none
        /// Linked ahead of the student's: where a symbol is defined twice, the first wins.
        std::vector<Compiled> objects;
        Strings covered;  ///< the staged paths of the project's files that those are made of
    };

    /// Holds only what includes no file of a student's, so that a stub can never stand in for one.
    const Files& filesFor(const Problem& problem, const Project& project);
    /// The program that runs such a project.
    fs::path buildRunner(const Project& project, cpp::RunnerKind kind) const;
    /// The object that defines what runner/cpp/vectors.hpp declares.
    fs::path vectorsFor(const Problem& problem, Sanitizer sanitizer) const;
    fs::path inlineSteps() const { return runnerFolder_ / "inline_steps.s"; }

    /// Throws an InputError for the first of the problem's settings that the compiler refuses.
    void checkOptions(const Problem& problem) const;
    /// Whether the runner, the framework or one of the problem's libraries defines the symbol.
    bool isInLibrary(const std::string& symbol, const Problem& problem, const Files& files);

    /// A hash of the runner, and of the headers that bindings include.
    const std::string& sdkHash() const { return runnerHash_; }

private:
    fs::path compileRunner(const Strings& sources) const;
    fs::path buildTrial(const CompileOptions& options) const;
    std::string symbolsLoadedBy(const fs::path& program) const;
    fs::path frameworkOf(const Project& project) const;
    Compiler::Unit unitOf(const ProjectFile& file, const Problem& problem,
                          const Project& fixed) const;
    Compiler::Unit containersFrom(const char* name, const Problem& problem,
                                  cpp::Optimising optimising, Sanitizer sanitizer) const;
    void addLastFlags(Compiler::Unit& unit, Sanitizer sanitizer) const;
    Files buildSupport(const Problem& problem, const Project& project) const;

    const Assignment& assignment_;
    const Machine& machine_;
    const Compiler& compiler_;
    fs::path runnerFolder_;
    std::string include_;
    std::string runnerHash_;
    mutable OnceMap<fs::path> frameworks_;
    OnceMap<Files> byHarness_;
    OnceMap<std::string> symbols_;  ///< of libraries, a line each
};

}  // namespace assay
