#include "util/conversation.hpp"

#include <cstring>

namespace assay {

Conversation::Answer Conversation::ask(std::string_view message, const WatchLimits& limits) {
    const auto length = static_cast<std::uint32_t>(message.size());
    return exchange(
        std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message), limits);
}

Conversation::Answer Conversation::exchange(std::string_view unsent, const WatchLimits& limits) {
    watch_.restart();
    std::string bytes;
    while (process_.transfer(unsent, bytes) != Process::Transfer::Closed) {
        if (const Overrun overrun = watch_.check(limits); overrun != Overrun::None) {
            return {std::nullopt, overrun};
        }
        std::uint32_t length = 0;
        if (bytes.size() < sizeof length) continue;
        std::memcpy(&length, bytes.data(), sizeof length);
        if (length > longestAnswer_ || bytes.size() > sizeof length + length) return {};
        if (bytes.size() == sizeof length + length) return {bytes.erase(0, sizeof length)};
    }
    return {std::nullopt, Overrun::None, true};
}

}  // namespace assay
