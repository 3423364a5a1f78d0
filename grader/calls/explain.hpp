#pragma once

#include "calls/reply.hpp"
#include "model/limits.hpp"

namespace assay {

struct Explanation {
    FailureKind kind;
    std::string message;
};

/// Says in a sentence why a call did not return.
Explanation explainEnding(const Reply& reply, const Limits& limits);

/// A clause on the file that a call looked for in vain; empty if there was none.
std::string describeAbsentFile(const Reply& reply);

/// Sentences about harmless things that a call did. They never quote the student's output.
Strings describeEvents(const Reply& reply, const Limits& limits);

}  // namespace assay
