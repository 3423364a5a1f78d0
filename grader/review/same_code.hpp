#pragma once

#include "model/answer.hpp"

namespace assay {

/// Equal for answers that differ only in their comments and spacing.
std::string hashOfCode(const std::vector<SourceFile>& files);

}  // namespace assay
