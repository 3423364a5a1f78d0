#include "calls/reply.hpp"

#include <algorithm>

#include "assay/wire.hpp"

namespace assay {
namespace {

// Small enough that sums of counts cannot overflow.
constexpr std::uint64_t largestCount = std::uint64_t{1} << 48;
constexpr std::uint64_t longestList = 64;
constexpr std::size_t longestDetail = 2048;

std::uint64_t atMost(std::uint64_t limit, wire::Reader& reader) {
    const std::uint64_t value = reader.natural();
    if (value > limit) throw wire::Malformed();
    return value;
}

Reply readReply(wire::Reader& reader) {
    Reply reply;
    reply.ending = static_cast<Ending>(atMost(static_cast<int>(Ending::RunnerFault), reader));
    reply.detail = reader.text().substr(0, longestDetail);
    reply.value = reader.text();
    reply.output = reader.text().substr(0, protocol::printedLimit);
    reply.errors = reader.text().substr(0, protocol::printedLimit);
    reply.events = atMost(protocol::everyEvent, reader);
    reply.cost.blocks = atMost(largestCount, reader);
    reply.cost.bytes = atMost(largestCount, reader);
    reply.loadSteps = atMost(largestCount, reader);
    reply.cost.peakHeap = atMost(largestCount, reader);
    reply.keptHeap = reader.integer();
    reply.cost.recursion.resize(atMost(longestList, reader));
    for (Recursion& function : reply.cost.recursion) {
        function = {reader.natural(), atMost(largestCount, reader), atMost(largestCount, reader),
                    atMost(largestCount, reader)};
    }
    reply.cost.hotSpots.resize(atMost(protocol::hotSpotLimit, reader));
    for (HotSpot& spot : reply.cost.hotSpots)
        spot = {reader.natural(), atMost(largestCount, reader)};
    reply.frames.resize(atMost(longestList, reader));
    for (std::uint64_t& frame : reply.frames) frame = reader.natural();
    reply.location.file = reader.text().substr(0, 255);
    reply.location.line = static_cast<int>(atMost(1 << 30, reader));
    reply.absentFile = reader.text().substr(0, 255);
    reply.cost.forksWhileLoading = atMost(largestCount, reader);
    reply.bytesCleared = atMost(reply.cost.bytes, reader);
    reply.bytesLoaded = atMost(largestCount, reader);
    reply.reachedSites.resize(atMost(protocol::siteLimit, reader));
    for (int& site : reply.reachedSites)
        site = static_cast<int>(atMost(protocol::siteLimit, reader));
    if (!reader.isAtEnd()) reply.waits.resize(atMost(protocol::waitLimit, reader));
    for (InputWait& wait : reply.waits)
        wait = {atMost(largestCount, reader), atMost(largestCount, reader)};
    if (!reader.isAtEnd()) {
        reply.shortScan = {reader.natural(), reader.natural(), reader.natural(),
                           std::string(reader.text().substr(0, 255)),
                           std::string(reader.text().substr(0, 255))};
    }
    reader.expectEnd();
    return reply;
}

}  // namespace

std::uint64_t Cost::steps() const { return blocks + bytes / protocol::bytesPerStep; }

std::uint64_t Reply::deepestRecursion() const {
    std::uint64_t deepest = 0;
    for (const Recursion& function : cost.recursion) deepest = std::max(deepest, function.depth);
    return deepest;
}

std::optional<Reply> parseReply(std::string_view bytes) {
    try {
        wire::Reader reader(bytes);
        return readReply(reader);
    } catch (const wire::Malformed&) {
        return std::nullopt;
    }
}

std::vector<Reply> parseReplies(std::string_view bytes) {
    std::vector<Reply> replies;
    try {
        for (wire::Reader all(bytes); !all.isAtEnd();) {
            wire::Reader one(all.text());
            replies.push_back(readReply(one));
        }
    } catch (const wire::Malformed&) {
        replies.clear();
    }
    return replies;
}

}  // namespace assay
