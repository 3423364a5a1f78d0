#pragma once

#include "model/limits.hpp"
#include "model/project.hpp"
#include "sandbox/policy.hpp"

/// What runner/cpp asks of those who build and start it.
namespace assay::cpp {

enum class RunnerKind {
    Usual,
    Races,       ///< for ThreadSanitizer
    ReplacedNew  ///< for an answer or a suite that replaces `operator new` or `operator delete`
};
/// The runner for a library that exports these symbols.
RunnerKind runnerKindFor(Sanitizer sanitizer, const Strings& exported);
/// The linker's script for what an answer exports.
std::string exportsScript();

/// The files of runner/cpp that make up its program, in parts that are compiled one by one.
std::vector<Strings> runnerSources(RunnerKind kind);

/// Keeps namespace `assay` out of what the runner or a framework exports.
std::string hidingFlag();
constexpr const char* privateSymbols = "runner/cpp/private.map";
/// Links an answer into a shared object whose exits, copies and clocks lead to the runner.
Strings linkFlags(Sanitizer sanitizer);

/// For the files of runner/cpp that are linked into an answer.
Strings entryFlags();

enum class Workers { Reused, Fresh };

/// Starts `support/runner` on `student.so`, whose own functions `support/functions` lists.
/// `support/missing.so`, if there is one, stands in for undefined symbols: see
/// runner/cpp/missing.cpp.
Policy runnerPolicy(const Limits& limits, Workers workers);

}  // namespace assay::cpp
