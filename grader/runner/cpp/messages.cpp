// Requests and replies, as assay/protocol.hpp has them.

#include <algorithm>
#include <cstring>

#include "runner.hpp"

namespace assay::runner {
namespace {

void writeReachedSites(const Request& request, wire::Writer& reply) {
    if (request.variant != protocol::tracingVariant) return reply.natural(0);
    auto& reached = setup.exchange->reachedSites;
    reply.natural(std::count(reached.begin(), reached.end(), true));
    for (std::size_t site = 0; site < reached.size(); ++site) {
        if (reached[site]) reply.natural(site);
    }
    reached.fill(false);
}

}  // namespace

Request parseRequest(std::string_view bytes) {
    wire::Reader reader(bytes);
    return {static_cast<protocol::Isolation>(reader.integer()),
            reader.text(),
            reader.text(),
            reader.natural(),
            reader.integer(),
            reader.natural(),
            reader.natural(),
            reader.integer() != 0,
            static_cast<int>(reader.integer()),
            reader.integer() != 0,
            reader.natural(),
            reader.integer() != 0,
            static_cast<int>(reader.integer()),
            reader.integer(),
            reader.natural()};
}

void writeReply(const Request& request, const Outcome& outcome, const ReplyTexts& texts,
                wire::Writer& reply) {
    reply.integer(static_cast<int>(outcome.ending));
    reply.text({outcome.detail.data(), ::strnlen(outcome.detail.data(), outcome.detail.size())});
    for (const std::string_view text : {texts.value, texts.output, texts.errors}) reply.text(text);
    reply.natural(outcome.events);
    reply.natural(outcome.blocks);
    reply.natural(outcome.bytes);
    reply.natural(outcome.loadSteps);
    reply.integer(outcome.peakHeap);
    reply.integer(outcome.keptHeap);
    const std::size_t functions = std::min(outcome.recursionCount, outcome.recursion.size());
    reply.natural(functions);
    for (std::size_t index = 0; index < functions; ++index) {
        const auto& [function, calls, depth, forks] = outcome.recursion[index];
        for (const std::uint64_t count : {function, calls, depth, forks}) reply.natural(count);
    }
    const std::size_t spots = std::min(outcome.hotSpotCount, protocol::hotSpotLimit);
    reply.natural(spots);
    for (std::size_t index = 0; index < spots; ++index) {
        for (const std::uint64_t number : setup.exchange->hotSpots[index]) reply.natural(number);
    }
    const std::size_t frames = std::min(outcome.frameCount, outcome.frames.size());
    reply.natural(frames);
    for (std::size_t index = 0; index < frames; ++index) reply.natural(outcome.frames[index]);
    reply.text("");  // The engine finds the file and line from the frames.
    reply.integer(0);
    reply.text({outcome.absentFile.data(),
                ::strnlen(outcome.absentFile.data(), outcome.absentFile.size())});
    reply.natural(outcome.loadForks);
    reply.natural(outcome.bytesCleared);
    reply.natural(outcome.bytesLoaded);
    writeReachedSites(request, reply);
    if (program::isRun(request)) program::writeNotes(reply);
}

}  // namespace assay::runner
