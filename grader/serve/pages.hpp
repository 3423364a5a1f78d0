#pragma once

#include "serve/desk.hpp"

namespace assay {

/// Who is looking at a student's page. The instructor cannot hand in on it.
enum class Viewer { Student, Instructor };

/// With the report of that attempt, or for 0 of their latest work.
std::string renderStudentPage(const StudentState& state, Desk& desk, std::size_t attempt,
                              Viewer viewer);

/// The same for a terminal, in two parts, as the first need not wait for a check.
std::string renderReceiptText(const StudentState& state, Desk& desk);
std::string renderReportText(const StudentState& state, Desk& desk, std::size_t attempt);

/// Who has handed in, and where the class is stuck.
std::string renderClassPage(Desk& desk);

std::string renderMessagePage(const std::string& title, const std::string& message);

}  // namespace assay
