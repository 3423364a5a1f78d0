#pragma once

#include <mutex>

#include "build/compiler.hpp"

namespace assay {

/// Precompiled sets of standard headers. A file gets a set only if it includes all of it anyway,
/// so exactly the same programs compile with one as without.
class CommonHeaders {
public:
    CommonHeaders(const Workshop& workshop, const Compiler& compiler)
        : workshop_(workshop), compiler_(compiler) {}

    /// The folder of the best set for a file. A set is built once doing without it has cost as
    /// much.
    std::optional<fs::path> chooseFor(const SourceFile& file);
    /// The headers that a file includes before anything of its own could affect them.
    Strings includedBy(const SourceFile& file) const;

private:
    Strings wantedBy(const SourceFile& file) const;
    std::string textOf(const Strings& headers) const;
    bool wouldHavePaidOff(const Strings& wanted, const Strings& available);

    const Workshop& workshop_;
    const Compiler& compiler_;
    std::mutex mutex_;
};

}  // namespace assay
