#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace assay {

/// Threads that take tasks in turn, but one at a time of each party that has a name. Every task
/// that was added is run before they end.
class WorkQueue {
public:
    explicit WorkQueue(unsigned count) {
        for (unsigned made = 0; made < count; ++made) threads_.emplace_back([this] { work(); });
    }
    WorkQueue(const WorkQueue&) = delete;
    WorkQueue& operator=(const WorkQueue&) = delete;
    ~WorkQueue() { finish(); }

    /// False, and it will not be run, once `finish` has been called.
    bool add(const std::string& party, std::function<void()> task) {
        const std::lock_guard lock(mutex_);
        if (isFinishing_) return false;
        tasks_.push_back({party, std::move(task)});
        changed_.notify_one();
        return true;
    }

    void finish() {
        {
            const std::lock_guard lock(mutex_);
            isFinishing_ = true;
        }
        changed_.notify_all();
        threads_.clear();
    }

private:
    struct Task {
        std::string party;
        std::function<void()> run;
    };

    void work() {
        const auto isFree = [&](const Task& task) { return !busy_.contains(task.party); };
        std::unique_lock lock(mutex_);
        for (;;) {
            const auto next = std::ranges::find_if(tasks_, isFree);
            if (next == tasks_.end()) {
                // Any tasks that are left are of busy parties, and the threads that serve those
                // will run them.
                if (isFinishing_) return;
                changed_.wait(lock);
                continue;
            }
            const Task task = std::move(*next);
            tasks_.erase(next);
            if (!task.party.empty()) busy_.insert(task.party);
            lock.unlock();
            task.run();
            lock.lock();
            busy_.erase(task.party);
            changed_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Task> tasks_;
    std::set<std::string> busy_;
    bool isFinishing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace assay
