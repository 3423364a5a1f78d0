#pragma once

#include "toolchain/compiler.hpp"

namespace assay::cpp {

constexpr const char* frameworkLibrary = "libassay-framework.so";

/// Whether suites are compiled with runner/suite/containers.hpp, and so linked with its source.
inline bool hasPrebuiltContainers(const Compiler& compiler) { return !compiler.isClang(); }

/// A folder in the cache with the framework's include/, and the library of it and its driver. That
/// is neither sanitized nor counted, and keeps its own copies of the templates that it uses. A
/// prebuilt archive lies beside it, for the program to hold: Debian's cannot go into a shared
/// library.
fs::path buildFramework(const Framework& framework, const Machine& machine,
                        const Compiler& compiler);

/// What links that archive into a runner.
Strings archiveFlags(const Framework& framework, const fs::path& built);
constexpr const char* archiveFailure =
    "the runner does not link with the prebuilt Catch2; the assignment needs catch_amalgamated.hpp "
    "and .cpp beside its suite";

}  // namespace assay::cpp
