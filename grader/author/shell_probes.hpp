#pragma once

#include "source/probes.hpp"

/// Probes for code that runs without Assay's runners. Each site that is reached appends its number
/// to `sitesFile` in the temporary folder.
namespace assay {

/// The language's dialect, whose probes write to that file.
Dialect dialectForShell(Language language);

std::string withPythonProbes(const std::string& source, const std::map<int, edits::Probe>& sites,
                             std::size_t opening);

}  // namespace assay
