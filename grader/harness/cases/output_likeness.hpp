#pragma once

#include <string_view>

namespace assay {

/// From 1 to 999: how close a wrong output is to the right one. Mending any one of several wrong
/// words, numbers or spaces raises it.
int likenessOf(std::string_view actual, std::string_view expected);

}  // namespace assay
