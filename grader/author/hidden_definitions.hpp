#pragma once

#include "engine/grader.hpp"

namespace assay {

/// A kit holds each binding as text, with all that it includes. This names the tables, scenarios
/// and helpers in those files that only hidden checks use. `packaged` is the kit's assignment.
Strings findHiddenDefinitions(const fs::path& packaged, const Grader& grader,
                              const Checker& visible);

}  // namespace assay
