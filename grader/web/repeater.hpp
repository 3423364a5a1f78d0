#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace assay {

/// A thread that runs a task after each pause, or sooner if it is woken.
class Repeater {
public:
    Repeater(std::chrono::milliseconds pause, std::function<void()> task)
        : thread_([this, pause, repeated = std::move(task)](const std::stop_token& stop) {
              for (;;) {
                  std::unique_lock lock(mutex_);
                  woken_.wait_for(lock, stop, pause, [&] { return isWoken_; });
                  if (stop.stop_requested()) return;
                  isWoken_ = false;
                  lock.unlock();
                  repeated();
              }
          }) {}

    void wake() {
        const std::lock_guard lock(mutex_);
        isWoken_ = true;
        woken_.notify_one();
    }

    void stop() { thread_ = std::jthread(); }

private:
    std::mutex mutex_;
    std::condition_variable_any woken_;
    bool isWoken_ = false;
    std::jthread thread_;
};

}  // namespace assay
