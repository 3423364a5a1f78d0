#pragma once

#include "toolchain/compiler.hpp"

namespace assay::cpp {

constexpr const char* frameworkLibrary = "libassay-framework.so";

/// A folder in the cache with the framework's include/, and the library of it and its driver. That
/// is neither sanitized nor counted, and keeps its own copies of the templates that it uses.
fs::path buildFramework(const Framework& framework, const Machine& machine,
                        const Compiler& compiler);

}  // namespace assay::cpp
