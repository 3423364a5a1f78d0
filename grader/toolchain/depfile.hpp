#pragma once

#include "util/text.hpp"

namespace assay {

/// The prerequisites in a rule that `-MD -MT target` wrote: the files that the compiler read.
Strings parseDepfile(std::string_view text);

}  // namespace assay
