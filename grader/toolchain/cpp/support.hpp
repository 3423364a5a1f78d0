#pragma once

#include "toolchain/compiler.hpp"
#include "util/parallel.hpp"

namespace assay {

/// The trusted pieces that C++ answers are linked with and run by, built once and cached.
class CppSupport {
public:
    CppSupport(const Workshop& workshop, const Compiler& compiler);

    struct Files {
        fs::path runner;
        /// Linked ahead of the student's: where a symbol is defined twice, the first wins.
        std::vector<Compiled> objects;  ///< the binding last
    };

    const Files& filesFor(const Problem& problem);
    fs::path inlineSteps() const { return runnerFolder_ / "inline_steps.s"; }

private:
    fs::path buildRunner() const;
    Compiled supportObject(const fs::path& source, const Strings& flags) const;
    Files buildSupport(const Problem& problem) const;

    const Workshop& workshop_;
    const Compiler& compiler_;
    fs::path runnerFolder_;
    std::string include_;
    std::string runnerHash_;
    OnceMap<Files> byProblem_;
};

}  // namespace assay
