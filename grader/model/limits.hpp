#pragma once

#include <cstdint>

namespace assay {

/// The rubric's `limits`. These names are its keys.
struct Limits {
    static constexpr std::int64_t unlimited = 1'000'000'000'000'000;

    std::int64_t cases = 100;
    std::int64_t tests = 100;
    std::int64_t stepFactor = 1000;
    std::int64_t stepFloor = 100'000'000;
    std::int64_t stepSurplus = 750'000'000;
    std::int64_t depth = 500'000;
    std::int64_t memoryMb = 512;
    std::int64_t stackMb = 256;
    std::int64_t outputKb = 1024;
    std::int64_t threads = 1;    ///< 1 is the main thread alone; more is how many a call may start
    std::int64_t processes = 1;  ///< above 1, how many a run may have at once
    std::int64_t cpuSeconds = 2;
    std::int64_t waitSeconds = 2;
    std::int64_t compileSeconds = 40;  ///< one use of std::regex takes 10
    std::int64_t compileMemoryMb = 2048;

    bool allowsThreads() const { return threads > 1; }
    bool allowsProcesses() const { return processes > 1; }
    /// Whether counts may differ from one run to the next.
    bool isConcurrent() const { return allowsThreads() || allowsProcesses(); }

    void describe(auto& field) {
        field("cases", cases);
        field("tests", tests);
        field("step_factor", stepFactor);
        field("step_floor", stepFloor);
        field("step_surplus", stepSurplus);
        field("depth", depth);
        field("memory_mb", memoryMb);
        field("stack_mb", stackMb);
        field("output_kb", outputKb);
        field("threads", threads);
        field("processes", processes);
        field("cpu_seconds", cpuSeconds);
        field("wait_seconds", waitSeconds);
        field("compile_seconds", compileSeconds);
        field("compile_memory_mb", compileMemoryMb);
    }
};

}  // namespace assay
