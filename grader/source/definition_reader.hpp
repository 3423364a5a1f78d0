#pragma once

#include <span>

#include "source/definitions.hpp"

namespace assay {

/// Splits tokens of C, C++ or Java into definitions, with those of namespaces in their place. A
/// bracket that is missing spoils only the definition that lacks it.
std::vector<Definition> readDefinitions(std::span<const Token> tokens, const std::string& file);

}  // namespace assay
