#pragma once

#include "model/result.hpp"

/// Web pages: single files that load nothing, and in which all foreign text is escaped.
namespace assay {

std::string renderFeedbackPage(const Result& result);

struct Manifest;
std::string renderIndexPage(const std::vector<Result>& results, const Manifest& manifest,
                            const Strings& notices);

}  // namespace assay
