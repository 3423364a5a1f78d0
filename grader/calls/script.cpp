#include "calls/script.hpp"

#include "assay/wire.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"

namespace assay {
namespace {

constexpr std::size_t shortestSequence = 8;

bool isShortAndQuiet(const Request& request, const Reply& reply) {
    constexpr std::size_t mostBytes = 4096;
    constexpr std::uint64_t mostSteps = 40'000;
    // An exception ends the worker of a call that is made alone.
    const bool leavesWorker =
        reply.ending == Ending::Returned ||
        (reply.ending == Ending::Exception && request.isolation != protocol::Isolation::Alone);
    return leavesWorker && request.function != protocol::programFunction &&
           request.arguments.size() + reply.value.size() <= mostBytes &&
           reply.cost.steps() + reply.loadSteps <= mostSteps && reply.output.empty() &&
           reply.errors.empty() && reply.events == 0;
}

}  // namespace

void ScriptWriter::add(const Request& request, const Reply& reply, Result result) {
    const bool isHandedOn = result == Result::HandedOn;
    // Where a batch ends would tell the answer that the reference throws there, or that its result
    // makes the check call again. Such a check is never batched.
    if ((isHandedOn && reply.ending != Ending::Returned) || (mayBeShaped_ && joinsCases_))
        showsResults_ = true;
    mayBeShaped_ = isHandedOn && !reply.value.empty();
    if (!isShortAndQuiet(request, reply)) return addUnbatched();
    const bool needsNewWorker =
        request.measured && request.isolation != protocol::Isolation::Continue;
    if (!mayContinue_ || needsNewWorker) {
        if (!sequences_.empty() && sequences_.back().requests.size() < shortestSequence)
            sequences_.pop_back();
        sequences_.push_back({calls_, {}});
    }
    sequences_.back().requests.push_back(request);
    ++calls_;
    mayContinue_ = !mayBeShaped_;
}

void ScriptWriter::addUnbatched() {
    ++calls_;
    mayContinue_ = false;
}

void ScriptWriter::joinNext() {
    joinsCases_ = true;
    joinsAfterResult_ = joinsAfterResult_ || mayBeShaped_;
    mayBeShaped_ = false;
    mayContinue_ = !sequences_.empty() &&
                   sequences_.back().first + sequences_.back().requests.size() == calls_;
}

std::string ScriptWriter::script() const {
    if (showsResults_) return "";
    wire::Writer writer;
    for (const auto& [first, requests] : sequences_) {
        if (requests.size() < shortestSequence) continue;
        writer.natural(first);
        writer.natural(requests.size());
        for (const Request& request : requests) {
            writer.integer(static_cast<int>(request.isolation));
            writer.text(request.function);
            writer.text(request.arguments);
            writer.integer(request.measured ? 1 : 0);
            writer.natural(request.signatureHash);
        }
    }
    return toHex(writer.bytes);
}

std::vector<CallSequence> readScript(const std::string& script) {
    const std::string bytes = fromHex(script);
    std::vector<CallSequence> sequences;
    for (wire::Reader reader(bytes); !reader.isAtEnd();) {
        CallSequence& sequence = sequences.emplace_back();
        sequence.first = reader.natural();
        sequence.requests.resize(reader.count());
        for (Request& request : sequence.requests) {
            request.isolation = static_cast<protocol::Isolation>(reader.integer());
            request.function = reader.text();
            request.arguments = reader.text();
            request.measured = reader.integer() != 0;
            request.signatureHash = reader.natural();
        }
    }
    return sequences;
}

}  // namespace assay
