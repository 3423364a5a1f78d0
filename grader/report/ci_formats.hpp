#pragma once

#include "model/result.hpp"

namespace assay {

/// JUnit XML as GitLab and Jenkins read it. `folder` goes before the submission's own paths.
std::string renderJunit(const Result& result, const std::string& folder);

/// Workflow commands that put each failure on the student's line.
std::string renderGithubAnnotations(const Result& result, const std::string& folder);
/// Markdown for GITHUB_STEP_SUMMARY.
std::string renderGithubSummary(const Result& result);

/// Gradescope's results.json. The platform itself withholds each test by its visibility. A
/// hand-in that is past the limit of checks has its score, but shows only when the next check is.
std::string renderGradescope(const Result& result, const std::string& nextCheck = "");

}  // namespace assay
