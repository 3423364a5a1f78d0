#pragma once

#include <optional>

#include "util/text.hpp"

namespace assay {

struct ReportedTest {
    enum class Fate { Passed, Failed, Skipped };

    std::string name;  ///< with its class; of namesakes, the second ends in " #2"
    Fate fate = Fate::Passed;
    std::string message;
    std::string details;  ///< usually a traceback
    std::string printed;
};

/// The tests of a report in JUnit's XML; nothing if it is no such report.
std::optional<std::vector<ReportedTest>> readTestReport(const std::string& xml);

}  // namespace assay
