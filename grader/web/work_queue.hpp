#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace assay {

/// Threads that take tasks in turn. Every task that was added is run before they end.
class WorkQueue {
public:
    explicit WorkQueue(unsigned count) {
        for (unsigned made = 0; made < count; ++made) threads_.emplace_back([this] { work(); });
    }
    WorkQueue(const WorkQueue&) = delete;
    WorkQueue& operator=(const WorkQueue&) = delete;
    ~WorkQueue() { finish(); }

    /// False, and it will not be run, once `finish` has been called.
    bool add(std::function<void()> task) {
        const std::lock_guard lock(mutex_);
        if (isFinishing_) return false;
        tasks_.push_back(std::move(task));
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
    void work() {
        std::unique_lock lock(mutex_);
        for (;;) {
            changed_.wait(lock, [&] { return isFinishing_ || !tasks_.empty(); });
            if (tasks_.empty()) return;
            const std::function<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> tasks_;
    bool isFinishing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace assay
