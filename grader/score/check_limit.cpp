#include "score/check_limit.hpp"

#include <algorithm>

namespace assay {

std::vector<std::optional<Instant>> checkTimes(const std::vector<Instant>& handedIn,
                                               std::optional<std::int64_t> perHour,
                                               PastLimit rule) {
    std::vector<std::optional<Instant>> times;
    std::vector<Instant> checks;
    for (std::size_t index = 0; index < handedIn.size(); ++index) {
        Instant allowed = handedIn[index];
        if (perHour && std::ssize(checks) >= *perHour)
            allowed = std::max(allowed, *(checks.end() - *perHour) + std::chrono::hours(1));
        const bool isChecked = allowed == handedIn[index] || index + 1 == handedIn.size() ||
                               (rule == PastLimit::WaitsItsTurn && allowed < handedIn[index + 1]);
        times.push_back(isChecked ? std::optional(allowed) : std::nullopt);
        if (isChecked) checks.push_back(allowed);
    }
    return times;
}

}  // namespace assay
