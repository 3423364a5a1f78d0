#pragma once

#include "build/compiler.hpp"
#include "build/cpp/lookup_tables.hpp"
#include "util/parallel.hpp"

namespace assay {

/// The trusted pieces that C++ answers are linked with and run by, built once and cached.
class CppSupport {
public:
    CppSupport(const Workshop& workshop, const Compiler& compiler);

    struct Files {
        fs::path runner;
        /// Linked ahead of the student's: where a symbol is defined twice, the first wins.
        std::vector<fs::path> objects;
    };

    Files filesFor(const Problem& problem, const std::vector<LookupTable>& tables);
    fs::path inlineSteps() const { return runnerFolder_ / "inline_steps.s"; }
    /// Of all their sources.
    std::string hash() const { return runnerHash_ + providedHash_ + bindingHeadersHash_; }

private:
    fs::path buildRunner() const;
    fs::path supportObject(const fs::path& source, Strings flags,
                           const std::string& hash = "") const;
    Files buildSupport(const Problem& problem) const;

    const Workshop& workshop_;
    const Compiler& compiler_;
    fs::path runnerFolder_;
    std::string include_;
    std::string runnerHash_;
    std::string providedHash_;
    std::string bindingHeadersHash_;
    OnceMap<Files> byProblem_;
};

}  // namespace assay
