#pragma once

#include "intake/template_files.hpp"

namespace assay {

/// Gives another name to whatever a binding defines that the student's files define too, as they
/// may never have seen it. Calls are still bound under the old name.
void renameClashingAdapters(Project& project, const TemplateFiles& given);

}  // namespace assay
