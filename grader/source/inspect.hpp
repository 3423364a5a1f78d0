#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"

/// What can be told about an answer from its text alone.
namespace assay {

/// Uses of these headers (or Java imports) and library functions. A function of the student's own
/// with the same name is not one.
std::vector<Diagnostic> findForbidden(const Answer& answer, const Strings& headers,
                                      const Strings& functions);

/// The first construct that could switch off or falsify the counting of steps.
std::optional<Diagnostic> findCountEvasion(const Answer& answer);

/// The first `for` loop whose variable has one of these names.
std::optional<Location> findLoopVariable(const Answer& answer, const Strings& names);

}  // namespace assay
