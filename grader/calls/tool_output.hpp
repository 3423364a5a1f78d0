#pragma once

#include "calls/reply.hpp"

/// Reading what interpreters, sanitizers, linters and shells print. `ownFiles` are the student's,
/// by their paths in the project. All of the text is untrusted.
namespace assay {

struct Crash {
    Ending ending = Ending::Exception;
    std::string detail;  ///< as a runner would give it
    bool ranOutOfInput = false;
};

/// An uncaught exception, a failed assertion or a sanitizer's report, on standard error.
std::optional<Crash> findCrash(const std::string& errors, int status);

/// The innermost of the student's lines in a traceback or a stack trace.
Location placeOfCrash(const std::string& text, const Strings& ownFiles);

/// The lines of the form `file:line: message` that are about the student's files, once each.
std::vector<Diagnostic> findingsIn(const std::string& text, const Strings& ownFiles);

/// What a shell, make or Python says is missing.
Strings absentProgramsIn(const std::string& text);
Strings absentModulesIn(const std::string& text);

/// The last lines of a long output, fit for a report.
std::string endOfOutput(std::string_view text);

}  // namespace assay
