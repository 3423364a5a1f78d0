#pragma once

#include <mutex>

#include "toolchain/compiler.hpp"

namespace assay {

/// The slow standard headers that a file starts with. The order in which g++ meets templates can
/// change the steps, so they are read first and in one order, whether precompiled or not.
class CommonHeaders {
public:
    CommonHeaders(const Machine& machine, const Compiler& compiler)
        : machine_(machine), compiler_(compiler) {}

    /// Only headers that the file includes anyway. It depends on the project alone.
    Strings of(const ProjectFile& file, const Project& project) const;
    /// Whether any unit gets runner/cpp/vectors.hpp with them, and so needs its definitions.
    bool declareVectors(const Project& project) const;
    static std::string textOf(const Strings& headers);
    /// The folder of the longest beginning of that list which is precompiled. The whole list is
    /// precompiled once doing without it has cost as much.
    std::optional<fs::path> precompiled(const Strings& headers, const Strings& flags);
    /// The folder of that whole list, precompiled now if need be.
    std::optional<fs::path> precompiledNow(const Strings& headers, const Strings& flags) const;

private:
    bool wouldHavePaidOff(const Strings& wanted, const Strings& available, const Strings& flags);

    const Machine& machine_;
    const Compiler& compiler_;
    std::mutex mutex_;
};

}  // namespace assay
