#pragma once

#include <string>

namespace assay {

/// A compiler's text with the library's types as people write them: `std::vector<std::string>`.
std::string withUsualTypeNames(std::string text);

}  // namespace assay
