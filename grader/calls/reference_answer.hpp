#pragma once

#include "calls/caller.hpp"

namespace assay {

/// What the reference did in one call.
struct ReferenceAnswer {
    Ending ending = Ending::Garbled;
    std::string exception;  ///< its type
    std::string value;
    std::string output;

    /// False if the reference crashed or passed a limit; no answer is judged on such an input.
    bool isValid() const { return ending == Ending::Returned || ending == Ending::Exception; }
};

/// As a calibration keeps it, among its `RecordedAnswers`.
std::string recordOf(const ReferenceAnswer& answer);
ReferenceAnswer answerIn(const std::string& record);

}  // namespace assay
