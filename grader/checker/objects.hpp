#pragma once

#include "checker/case.hpp"

namespace assay {

/// The student's objects that a check holds. They all live in one program, which begins with the
/// first and ends when the last has been destroyed.
struct Objects {
    std::uint32_t made = 0;
    std::uint32_t alive = 0;
    bool beganProgram = false;  ///< and not a OneProgram, which would outlast them
    bool isLost = false;        ///< a call ended their process
    std::int64_t keptHeap = 0;  ///< by all the calls since the first was made
    std::uint64_t lastInput = 0;
    std::deque<detail::Call> toDestroy;
};

}  // namespace assay
