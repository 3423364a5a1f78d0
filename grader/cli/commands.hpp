#pragma once

#include "cli/settings.hpp"

namespace assay {

// In every build of Assay, the kit's included:
Command checkCommand(const Settings& settings);
Command debugCommand(const Settings& settings);
Command doctorCommand(const Settings& settings);

// For instructors and authors:
Command gradeCommand(const Settings& settings);
Command mergeCommand();
Command reviewCommand();
Command serveCommand(const Settings& settings);
/// What `serve` starts for each check.
Command serveCheckCommand();
Command verifyCommand(const Settings& settings);
Command newCommand();
Command importCommand(const Settings& settings);
Command handoutCommand(const Settings& settings);
Command exportCommand(const Settings& settings);

/// The submission that a PATH argument names: by default the kit's folder, or the working one.
fs::path submissionPath(const std::string& typed);

}  // namespace assay
