#pragma once

#include "calls/script.hpp"

namespace assay {

/// Makes a script's calls in batches, before the check asks for them. A reply is used only for the
/// very same request, and the first surprise ends the batching for the rest of the check.
class Lookahead {
public:
    explicit Lookahead(std::vector<CallSequence> script = {}) : script_(std::move(script)) {}

    /// To be told of every call of the check. Empty if that call is still to be made.
    std::optional<Reply> replyTo(const Request& request, Runner& runner);
    /// Whether the runner has made calls that the check has not.
    bool isAhead() const { return batch_.wentFurther || used_ < batch_.replies.size(); }

private:
    std::span<const Request> expectedFrom(std::size_t call);

    std::vector<CallSequence> script_;
    std::size_t sequence_ = 0;
    std::size_t calls_ = 0;
    /// It starts small, as a wrong answer leaves the script early.
    std::size_t batchSize_ = 32;
    BatchReplies batch_{{}, false};
    std::size_t used_ = 0;
    bool hasStopped_ = false;
};

}  // namespace assay
