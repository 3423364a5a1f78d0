#include "calls/lookahead.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::size_t largestBatch = 512;

bool isSameCall(const Request& made, const Request& expected) {
    return made.isolation == expected.isolation && made.function == expected.function &&
           made.arguments == expected.arguments && made.measured == expected.measured &&
           made.signatureHash == expected.signatureHash;
}

// Whether it would have ended alike on its own allowance.
bool fits(const Reply& reply, const Allowance& allowance) {
    return (reply.ending == Ending::Returned || reply.ending == Ending::Exception) &&
           std::max(reply.cost.steps(), reply.loadSteps) < allowance.steps;
}

}  // namespace

std::span<const Request> Lookahead::expectedFrom(std::size_t call) {
    for (; sequence_ < script_.size() && script_[sequence_].first <= call; ++sequence_) {
        const auto& [first, requests] = script_[sequence_];
        if (call < first + requests.size()) return std::span(requests).subspan(call - first);
    }
    return {};
}

std::optional<Reply> Lookahead::replyTo(const Request& request, Runner& runner) {
    const std::span<const Request> expected = expectedFrom(calls_++);
    if (expected.empty()) return std::nullopt;
    if (!isSameCall(request, expected.front()) || runner.hasChangedFiles()) {
        script_.clear();
        return std::nullopt;
    }
    if (!isAhead() && !hasStopped_) {
        const auto requests = expected.first(std::min(expected.size(), batchSize_));
        batch_ = runner.callAll(requests);
        used_ = 0;
        hasStopped_ = batch_.replies.size() < requests.size();
        batchSize_ = std::min(2 * batchSize_, largestBatch);
    }
    if (used_ == batch_.replies.size() || !fits(batch_.replies[used_], request.allowance)) {
        script_.clear();
        return std::nullopt;
    }
    return std::move(batch_.replies[used_++]);
}

}  // namespace assay
