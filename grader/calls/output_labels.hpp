#pragma once

#include "model/output_rules.hpp"

namespace assay {

/// The first text that reads like a prompt or a label, if the output would be right without all
/// such; otherwise empty. It is a guess from the words, so it explains a failure and earns nothing.
std::string unaskedLabel(std::string_view actual, std::string_view expected,
                         const OutputRules& rules);

}  // namespace assay
