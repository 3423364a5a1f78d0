#pragma once

#include <set>

#include "util/text.hpp"

namespace assay {

/// Ways to save time that leave every count and mark as it is. docs/performance.md has their gains.
enum class Shortcut {
    FastLinker,
    OneCommand,
    CommonHeaders,
    HeaderLedger,
    UnitCache,
    FrameworkHeader,
    CompactSuite,
    Plugin,
    InlineSteps,
    WorkerReuse,
    Batches,
    JavaServer,
    JavaArchives,
    JavaClassReuse,
};

inline Strings namesOf(Shortcut /*tag*/) {
    return split(
        "fast-linker one-command common-headers header-ledger unit-cache framework-header "
        "compact-suite plugin inline-steps worker-reuse batches java-server java-archives "
        "java-class-reuse",
        " ");
}

/// All of them, but for the one that the benchmark names in ASSAY_WITHOUT to measure its gain.
std::set<Shortcut> usualShortcuts();

}  // namespace assay
