#pragma once

#include "model/result.hpp"

/// Web pages: single files that load nothing, and in which all foreign text is escaped.
namespace assay {

std::string renderFeedbackPage(const Result& result);

struct Manifest;
std::string renderIndexPage(const std::vector<Result>& results, const Manifest& manifest,
                            const Strings& notices);

// The parts that both use.
std::string wrapPage(const std::string& title, const std::string& body,
                     const std::string& script = "");
std::string htmlPictures(const Failure& failure);
std::string htmlCalls(const Failure& failure);
std::string htmlList(const Strings& items, const std::string& className);
std::string svgGrowthPlot(const Growth& growth, const std::optional<Growth>& reference);

}  // namespace assay
