#pragma once

#include <stop_token>

#include "model/result.hpp"
#include "toolchain/machine.hpp"

/// Each check has a process of its own, so that no upload can end the server or make it grow.
namespace assay {

constexpr const char* checkProcessCommand = "serve-check";

struct CheckOrder {
    std::string rubric;
    Strings attempts;  ///< folders of files, the earliest first
    Strings secrets;
    GraderOptions options;

    void describe(auto& field) {
        field("rubric", rubric);
        field("attempts", attempts);
        field("secrets", secrets);
        std::string cache = options.cacheFolder;
        field("cache", cache);
        options.cacheFolder = cache;
        field("cache_limit", options.cacheLimitMb);
        field("cxx", options.cxx);
        field("layer", options.layer);
        field("jobs", options.jobs);
        field("memory_cap", options.memoryCapMb);
        bool takesShortcuts = !options.shortcuts.empty();
        field("shortcuts", takesShortcuts);
        if (!takesShortcuts) options.shortcuts.clear();
    }
};

/// What a kit would show of an attempt.
struct CheckReport {
    std::string edition;
    Result result;
    std::vector<std::vector<SourceFile>> sources;  ///< of each problem

    void describe(auto& field) {
        field("edition", edition);
        field("result", result);
        field("sources", sources);
    }
};

/// Runs in the server. Any failure of the grader's is a GraderError.
CheckReport checkInProcess(const CheckOrder& order, const std::stop_token& stop);

/// Runs in that process, from the order's JSON to the report's.
std::string carryOutCheck(const std::string& order);

}  // namespace assay
