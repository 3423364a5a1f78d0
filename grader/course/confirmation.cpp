#include "course/confirmation.hpp"

#include <algorithm>
#include <utility>

#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

void dropAccepted(Strings& doubts, const Strings& seen, const Override& decided, Strings& flags) {
    const auto isSeen = [&](const std::string& doubt) { return has(seen, doubt); };
    if (decided.confirmed.value_or(true)) {
        std::erase_if(doubts, isSeen);
    } else if (std::ranges::any_of(doubts, isSeen)) {
        flags.emplace_back("the overrides file wins with `confirmed: false`, over the review");
    }
}

Strings unconfirmed(const Strings& doubts, const Override& decided, History& history) {
    const bool wasConfirmed = std::exchange(history.confirmed, decided.confirmed.value_or(false));
    if (!history.confirmed) return history.doubts = doubts;
    const std::string hash = Hasher().add(doubts).hex().substr(0, 12);
    if (decided.confirmedFor == hash || (!wasConfirmed && history.doubts.empty()))
        history.doubts = doubts;
    Strings left = doubts;
    std::erase_if(left, [&](const std::string& doubt) { return has(history.doubts, doubt); });
    if (!left.empty())
        left.push_back(
            format("this arose after you confirmed the mark; to confirm it again, add "
                   "`for: {}`",
                   hash));
    return left;
}

}  // namespace assay
