#pragma once

#include <cstddef>

namespace assay::runner {

/// What a suite's driver uses of the runner, with no names that a submission could link to. It gets
/// them from `assayLinkSuite`, which answers once, before any of the submission's code has run.
struct SuiteServices {
    void (*beginCall)();
    void (*endCall)();
    void (*sendValue)(const char* bytes, std::size_t size);
    /// Ends the call as `Missing`, to show its stack.
    void (*stopHere)();
    void (*stopTrespasser)();
};

using Entry = void (*)(const char* arguments, std::size_t size);

}  // namespace assay::runner
