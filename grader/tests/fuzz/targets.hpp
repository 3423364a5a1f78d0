#pragma once

#include <map>
#include <string>
#include <string_view>

namespace assay {

/// For each parser of untrusted bytes, a function that runs it and throws std::logic_error if what
/// it promises of its result does not hold.
const std::map<std::string, void (*)(std::string_view)>& fuzzTargets();

}  // namespace assay
