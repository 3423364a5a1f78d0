#pragma once

#include "import/subjects.hpp"
#include "model/evidence.hpp"

/// What the solution gave on the inputs of a function's generated checks shows how much these can
/// tell. `calibration` has the outcomes of the solution's own run.
namespace assay::importing {

/// Whether a constant would pass all of its checks, or nearly.
bool seldomVaries(const CheckedSubject& subject, const std::vector<CheckOutcome>& calibration);

/// The powers of ten of a function's results.
struct Magnitudes {
    int median, largest;
    int largestOnSmallInput;
};

/// Nothing unless it gives floating-point numbers.
std::optional<Magnitudes> magnitudesOf(const CheckedSubject& subject,
                                       const std::vector<CheckOutcome>& calibration);

}  // namespace assay::importing
