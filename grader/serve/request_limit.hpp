#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace assay {

/// Limits how many of something each link may start in a while, and have going at once.
class RequestLimit {
public:
    using Clock = std::chrono::steady_clock;

    RequestLimit(unsigned atOnce, unsigned burst, unsigned perSecond)
        : atOnce_(atOnce), burst_(burst), perSecond_(perSecond) {}

    /// It is going for as long as this is held, which must not outlast the limit. Null if it is
    /// past a limit.
    std::shared_ptr<void> start(const std::string& link, Clock::time_point now = Clock::now()) {
        const std::lock_guard lock(mutex_);
        std::erase_if(uses_, [&](const auto& each) {
            return each.second.going == 0 && spentOf(each.second, now) == 0;
        });
        Use& use = uses_[link];
        use = {use.going, spentOf(use, now), now};
        if (use.going >= atOnce_ || use.spent + 1 > burst_) return nullptr;
        ++use.going;
        ++use.spent;
        return {&use, [this](Use* ended) {
                    const std::lock_guard ending(mutex_);
                    --ended->going;
                }};
    }

private:
    struct Use {
        unsigned going = 0;
        double spent = 0;
        Clock::time_point last;
    };

    double spentOf(const Use& use, Clock::time_point now) const {
        return std::max(
            0.0, use.spent - std::chrono::duration<double>(now - use.last).count() * perSecond_);
    }

    unsigned atOnce_, burst_, perSecond_;
    std::mutex mutex_;
    std::map<std::string, Use> uses_;  ///< only of links that were used a moment ago
};

}  // namespace assay
