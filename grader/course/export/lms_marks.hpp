#pragma once

#include "course/manifest.hpp"

/// A mark as the LMS sees it: on its scale, and beside what it already holds.
namespace assay {

/// The mark to show. There is none for an excused student, for one whom the grader failed, or
/// for a missing one whose zero is in doubt.
std::optional<Rational> markOf(const Result& result);

/// Whether there is a mark, and nothing withholds it.
bool isReady(const Result& result);

/// The LMS that the marks go to: the roster's, or else the download's. None if there is no telling.
Lms destinationOf(const Manifest& manifest);

/// Whether the students' Moodle numbers could be teams', which Moodle would take for other
/// students'.
bool hasUnverifiedIds(const Manifest& manifest);

/// Whether the marks cover only some of the rubric's criteria.
bool coversOnlyPart(const Rules& rules);
/// The problems or criteria of that part; empty if the whole was graded.
std::string partCovered(const Rules& rules);

/// Whether that LMS's maximum would make marks for a part, out of `outOf`, pass for the whole.
bool wouldScalePart(Lms lms, const Rational& outOf, const Manifest& manifest);

/// Whether `hasUnverifiedIds` or `wouldScalePart` keeps every mark out of that LMS's import file.
bool isImportWithheld(Lms lms, const Rational& outOf, const Manifest& manifest);

/// A score out of the maximum that the roster gave for that LMS, if it gave one. Moodle skips a
/// mark above the maximum, so there it stops at that.
Rational scaledFor(Lms lms, const Rational& score, const Rational& outOf,
                   const Gradebook& gradebook);

/// Why importing this result would replace a mark that Assay did not give; empty if it would not.
std::optional<Doubt> conflictWithLms(const Result& result, const LmsRecord& held,
                                     const StudentHistory& history, const Manifest& manifest);

/// Forgets the marks that were exported before the one that the LMS holds: if one of them is there
/// again later, a person entered it.
void forgetReplacedExports(const Result& result, const LmsRecord& held, StudentHistory& history,
                           const Manifest& manifest);

/// Remembers a mark that is ready, so that a regrade may replace it in the LMS.
void noteExport(const Result& result, StudentHistory& history);

}  // namespace assay
