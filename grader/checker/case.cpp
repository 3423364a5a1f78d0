#include "checker/case.hpp"

#include <utility>

#include "util/files.hpp"

namespace assay {
namespace {

constexpr std::size_t historyLimit = 4 * mebibyte;

std::size_t bytesOf(const MadeCall& made) {
    std::size_t files = 0;
    for (const std::string& file : made.inputFiles) files += file.size();
    return sizeof made + files + made.call.arguments.size() + made.reply.value.size() +
           made.reply.output.size() + made.reply.cost.hotSpots.size() * sizeof(HotSpot);
}

}  // namespace

void Case::add(MadeCall call) {
    constexpr std::size_t alwaysKept = 4;
    while (!call.continuesProgram && bytesKept > historyLimit && calls.size() > alwaysKept) {
        bytesKept -= bytesOf(calls.front());
        calls.pop_front();
    }
    call.followsAssertion = std::exchange(assertionsSinceCall, 0) > 0;
    bytesKept += bytesOf(call);
    calls.push_back(std::move(call));
    if (calls.back().reply.ending != Ending::Returned) state = State::CallFailed;
}

}  // namespace assay
