#pragma once

#include "course/manifest.hpp"

namespace assay {

/// An output folder holds decisions about one assignment. A run is of the same one if it agrees
/// with the last in two of three things: the title, a problem's id, and some checks or handed-in
/// files. Otherwise this throws an InputError. `work` has the hashes of the run's attempts.
void refuseOtherAssignment(const fs::path& folder, const Manifest& earlier,
                           const std::vector<Student>& stored, const Manifest& run,
                           const std::set<std::string>& work);

/// Whether two runs had the same rubric and checks.
bool isSameGrading(const Rules& one, const Rules& other);

/// Whether the same students have the same attempts, apart from the instructor's corrections.
bool haveSameWork(const std::vector<Student>& some, const std::vector<Student>& others);

}  // namespace assay
