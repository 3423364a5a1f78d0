#pragma once

#include <mutex>

#include "toolchain/compiler.hpp"

namespace assay {

/// The slow standard headers that a file starts with. The order in which g++ meets templates can
/// change the steps, so they are read first and in one order, whether precompiled or not.
class CommonHeaders {
public:
    CommonHeaders(const Workshop& workshop, const Compiler& compiler)
        : workshop_(workshop), compiler_(compiler) {}

    /// Only headers that the file includes anyway. It depends on the file alone.
    Strings of(const SourceFile& file) const;
    static std::string textOf(const Strings& headers);
    /// The folder of the longest beginning of that list which is precompiled. The whole list is
    /// precompiled once doing without it has cost as much.
    std::optional<fs::path> precompiled(const Strings& headers);

private:
    Strings includedBy(const SourceFile& file) const;
    bool wouldHavePaidOff(const Strings& wanted, const Strings& available);

    const Workshop& workshop_;
    const Compiler& compiler_;
    std::mutex mutex_;
};

}  // namespace assay
