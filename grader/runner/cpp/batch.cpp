// Short calls cost less than the wake-ups between them, so the worker makes a batch in one go.

#include <algorithm>

#include "runner.hpp"

namespace assay::runner::batch {
namespace {

constexpr std::size_t longestValue = 16 << 10;
// More than a reply with that value and every hot spot.
constexpr std::size_t longestReply = 128 << 10;

std::optional<wire::Reader> requests;  // while a batch is under way
std::size_t requestsLeft = 0;
std::uint64_t stepsLeft = 0;
wire::Writer reply, framed;

Request nextRequest() {
    --requestsLeft;
    Request next = parseRequest(requests->text());
    next.stepLimit = stepsLeft;
    return next;
}

bool keepReply(const Request& ended, const Outcome& outcome) {
    Exchange& exchange = *setup.exchange;
    if (outcome.valueSize > longestValue ||
        exchange.batchRepliesSize > exchange.batchReplies.size() - longestReply)
        return false;
    reply.bytes.clear();
    framed.bytes.clear();
    writeReply(ended, outcome, {{exchange.value.data(), outcome.valueSize}, "", ""}, reply);
    framed.text(reply.bytes);
    exchange.batchRepliesSize +=
        framed.bytes.copy(&exchange.batchReplies[exchange.batchRepliesSize], longestReply);
    return true;
}

}  // namespace

bool isBatch(const Request& request) { return request.function == protocol::batchFunction; }

// Reserves the buffers early, as later allocations would count as the student's.
void install() {
    reply.bytes.reserve(longestReply);
    framed.bytes.reserve(longestReply);
}

Request begin(const Request& request) {
    requests.reset();
    if (!isBatch(request)) return request;
    requestsLeft = requests.emplace(request.arguments).count();
    stepsLeft = request.stepLimit;
    return nextRequest();
}

std::optional<Request> advance(const Request& ended, Outcome& outcome) {
    if (!requests) return std::nullopt;
    const bool isKept = keepReply(ended, outcome);
    stepsLeft -= std::min(stepsLeft, meter::steps() + outcome.loadSteps);
    std::fill_n(setup.exchange->value.begin(), std::min(outcome.valueSize, protocol::valueLimit),
                0);
    const bool reusable = outcome.reusable;
    outcome = {};
    outcome.reusable = reusable;
    outcome.ending = isKept ? Ending::Returned : Ending::HugeValue;
    if (!isKept || requestsLeft == 0) return std::nullopt;
    const Request next = nextRequest();
    if (next.isolation != protocol::Isolation::Continue && !reusable) return std::nullopt;
    outcome.reusable = false;
    return next;
}

}  // namespace assay::runner::batch
