#pragma once

#include "calls/output_prompts.hpp"
#include "model/output_rules.hpp"

namespace assay {

enum class PromptMatch { ResultsDiffer, OnlyPrompts, PromptsAndLayout };

struct PromptComparison {
    PromptMatch match = PromptMatch::ResultsDiffer;
    std::string
        message;  ///< on the first prompt that differs; empty if none does, or it explains nothing
    std::string actualResults, expectedResults;  ///< the outputs without their prompts
};

/// Compares two outputs without their prompts, and without the white space beside those.
PromptComparison compareBeyondPrompts(const Dialogue& actual, std::string_view expected,
                                      const std::vector<Prompt>& expectedPrompts,
                                      const OutputRules& rules);

/// For outputs whose results are the same.
std::string describePromptFault(const PromptComparison& compared);

}  // namespace assay
