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

/// A parameter's name may come from the answer, as a function's does. So where a test has as many
/// variants as `listed` has, but other names, they get the listed ones, in order.
void renameVariants(std::vector<ReportedTest>& tests, const Strings& listed);

/// The first of `listed` that a run did not get to. A variant under another name stands for one of
/// its test's.
std::optional<std::string> firstUnreported(const std::vector<ReportedTest>& tests,
                                           const Strings& listed);

}  // namespace assay
