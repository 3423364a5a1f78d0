#include "course/confirmation.hpp"

#include <algorithm>
#include <utility>

#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* workPrefix = "work:";

// Empty for a doubt that is not about the work, or that names it already.
std::optional<std::string> workInDoubt(const Doubt& doubt, const StudentHistory& shown) {
    if (!doubt.subject.empty() && doubt.subject.back().starts_with(workPrefix)) return std::nullopt;
    switch (doubt.kind) {
        case DoubtKind::LateByUnknownTime:
        case DoubtKind::NoTimeInWorksheet:
        case DoubtKind::UnreadableTime:
        case DoubtKind::LateClone:
            return shown.counted;
        case DoubtKind::TeamDiffers:
        case DoubtKind::TeamChanged:
        case DoubtKind::UnreadAnswer:
        case DoubtKind::UnrecognisedFiles:
        case DoubtKind::NulBytes:
            return join(shown.attempts, " ");
        case DoubtKind::UntrustedCount:
        case DoubtKind::Tampering:
        case DoubtKind::SkippedCases: {
            const auto answer = shown.answers.find(doubt.subject.empty() ? "" : doubt.subject[0]);
            return answer == shown.answers.end() ? "" : answer->second;
        }
        default:
            return std::nullopt;
    }
}

}  // namespace

void nameWork(Doubts& doubts, const StudentHistory& shown) {
    for (Doubt& doubt : doubts) {
        if (const auto work = workInDoubt(doubt, shown))
            doubt.subject.push_back(workPrefix + *work);
    }
}

Doubts nameAcceptedWork(Doubts seen, const StudentHistory& before, StudentHistory& history) {
    const StudentHistory& shown = before.counted.empty() ? history : before;
    nameWork(history.doubts, shown);
    if (history.offer) nameWork(history.offer->doubts, shown);
    // A marker's changes are never rewritten, so the history remembers what they were for.
    for (Doubt& doubt : seen) {
        const auto work = workInDoubt(doubt, shown);
        if (!work) continue;
        const Pin& pin =
            history.pins.try_emplace("seen-" + doubt.id(), Pin{0, *work}).first->second;
        doubt.subject.push_back(workPrefix + pin.attempt);
    }
    return seen;
}

void dropAccepted(Doubts& doubts, const Doubts& seen, const Override& decided, Doubts& flags) {
    const auto isSeen = [&](const Doubt& doubt) { return has(seen, doubt); };
    if (decided.confirmed.value_or(true)) {
        std::erase_if(doubts, isSeen);
    } else if (std::ranges::any_of(doubts, isSeen)) {
        flags.push_back({DoubtKind::OverruledAcceptance});
    }
}

Doubts unconfirmed(const Doubts& doubts, const Override& decided, StudentHistory& history) {
    // A new folder cannot tell what was shown in the one that the overrides were written for.
    const bool isFirstResult = !std::exchange(history.wasShown, true);
    history.confirmed = decided.confirmed.value_or(false);
    const auto offer = std::exchange(history.offer, std::nullopt);
    if (!history.confirmed) return history.doubts = doubts;
    Hasher hasher;
    for (const Doubt& doubt : doubts) hasher.add(doubt.id());
    const std::string hash = hasher.hex().substr(0, 12);
    if (offer && offer->hash == decided.confirmedFor) history.doubts = offer->doubts;
    if (decided.confirmedFor == hash || isFirstResult) history.doubts = doubts;
    Doubts left = doubts;
    std::erase_if(left, [&](const Doubt& doubt) { return has(history.doubts, doubt); });
    if (left.empty()) return left;
    history.offer = {hash, doubts};
    left.push_back({DoubtKind::AroseAfterConfirming, {hash}});
    return left;
}

}  // namespace assay
