#pragma once

#include "checker/reply.hpp"
#include "model/limits.hpp"

namespace assay {

struct Explanation {
    std::string kind;
    std::string message;
};

/// Says in a sentence why a call did not return.
Explanation explainEnding(const Reply& reply, const Limits& limits);

/// Sentences about harmless things that a call did. They never quote the student's output.
Strings describeHabits(const Reply& reply, const Limits& limits);

}  // namespace assay
