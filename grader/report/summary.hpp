#pragma once

#include "model/result.hpp"

namespace assay {

/// The mark and what lost points, as plain text for a comment or an e-mail. It is short enough for
/// a spreadsheet's cell, and ends with a newline.
std::string renderSummary(const Result& result);

}  // namespace assay
