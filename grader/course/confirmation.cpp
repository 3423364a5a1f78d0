#include "course/confirmation.hpp"

#include <algorithm>
#include <utility>

#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

void dropAccepted(Doubts& doubts, const Doubts& seen, const Override& decided, Doubts& flags) {
    const auto isSeen = [&](const Doubt& doubt) { return has(seen, doubt); };
    if (decided.confirmed.value_or(true)) {
        std::erase_if(doubts, isSeen);
    } else if (std::ranges::any_of(doubts, isSeen)) {
        flags.push_back({DoubtKind::OverruledAcceptance});
    }
}

Doubts unconfirmed(const Doubts& doubts, const Override& decided, StudentHistory& history) {
    const bool wasConfirmed = std::exchange(history.confirmed, decided.confirmed.value_or(false));
    const auto offer = std::exchange(history.offer, std::nullopt);
    if (!history.confirmed) return history.doubts = doubts;
    Hasher hasher;
    for (const Doubt& doubt : doubts) hasher.add(doubt.id());
    const std::string hash = hasher.hex().substr(0, 12);
    if (offer && offer->hash == decided.confirmedFor) history.doubts = offer->doubts;
    if (decided.confirmedFor == hash || (!wasConfirmed && history.doubts.empty()))
        history.doubts = doubts;
    Doubts left = doubts;
    std::erase_if(left, [&](const Doubt& doubt) { return has(history.doubts, doubt); });
    if (left.empty()) return left;
    history.offer = {hash, doubts};
    left.push_back({DoubtKind::AroseAfterConfirming, {hash}});
    return left;
}

}  // namespace assay
