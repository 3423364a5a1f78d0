#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "util/files.hpp"

namespace assay {

struct WatchLimits {
    double cpuSeconds = 0;
    double idleSeconds = 0;
    std::size_t memoryBytes = 0;
    std::string scratch;  ///< a folder whose size is limited too; may be empty
    /// Allowed on top of the fixed limits.
    std::size_t extraEntries = 0;
    std::size_t extraBytes = 0;
    long extraTasks = 0;
};

enum class Overrun { None, Cpu, Idle, Memory, Tasks, Disk };

/// Watches every process of a session from outside, through /proc. Time counts as idle only while
/// none of them wants a core, so a busy machine does not use up a limit.
class ProcessWatch {
public:
    static constexpr int intervalMilliseconds = 40;

    explicit ProcessWatch(pid_t session) : session_(session) {}

    /// Starts the CPU and idle clocks again.
    void restart();
    /// Takes a sample if one is due, and names the limit that has been passed.
    Overrun check(const WatchLimits& limits);
    /// User-mode CPU time between the first and last sample since the restart.
    double userSeconds() const { return last_.user - first_.value_or(last_).user; }
    double cpuSeconds() const {
        return userSeconds() + last_.system - first_.value_or(last_).system;
    }
    double idleSeconds() const { return idleSeconds_; }

private:
    struct Sample {
        double user = 0;
        double system = 0;
        std::size_t memoryBytes = 0;
        long tasks = 0;
        bool wantsCore = false;
    };
    Sample sample() const;

    pid_t session_;
    std::chrono::steady_clock::time_point sampledAt_ = std::chrono::steady_clock::now();
    std::optional<Sample> first_;
    Sample last_;
    double idleSeconds_ = 0;
};

}  // namespace assay
