#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace assay {

/// A lock for every name, which takes memory only while it is held.
class NamedLocks {
public:
    /// Waits for it. It is held as long as the result is, which must not outlast the locks.
    std::shared_ptr<void> hold(const std::string& name) {
        std::unique_lock lock(mutex_);
        released_.wait(lock, [&] { return held_.insert(name).second; });
        lock.unlock();
        return {this, [name](NamedLocks* locks) {
                    const std::lock_guard releasing(locks->mutex_);
                    locks->held_.erase(name);
                    locks->released_.notify_all();
                }};
    }

private:
    std::mutex mutex_;
    std::condition_variable released_;
    std::set<std::string> held_;
};

}  // namespace assay
