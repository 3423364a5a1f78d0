#pragma once

#include "util/text.hpp"

namespace assay {

/// What a file's comments say, without commented-out code. One that stands beside code starts with
/// its line, as in "(line 12) ".
std::string descriptionIn(std::string_view source);

/// A description without the lines that the student was given in these stubs.
std::string withoutStubText(const std::string& description, const Strings& stubs);

}  // namespace assay
