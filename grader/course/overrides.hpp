#pragma once

#include "course/download.hpp"
#include "rubric/rubric.hpp"

namespace assay {

struct ManualMark {
    std::string criterion;
    Rational points;
    std::string comment;
};

/// What the instructor has decided for one student.
struct Override {
    std::optional<Timestamp> extension;
    std::optional<std::int64_t> daysLate;
    bool excused = false;
    std::string comment;
    std::vector<ManualMark> manualMarks;
    std::vector<Adjustment> adjustments;
};

/// By student key.
using Overrides = std::map<std::string, Override>;

/// Reads the overrides file. Naming nobody, or somebody ambiguously, is an InputError.
Overrides readOverrides(const fs::path& path, const Rubric& rubric,
                        const std::vector<Handin>& handins);

/// Turns marks for code into a student's marks: who they are, manual points, lateness, adjustments.
void finishResult(Result& result, const Handin& handin, Lms lms, const Override& decided,
                  const Rubric& rubric);

/// Whether this student's due time, with any extension and the grace, is behind us.
bool dueTimeHasPassed(const Rubric& rubric, const Override& decided);

}  // namespace assay
