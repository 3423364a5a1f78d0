#pragma once

#include <optional>

#include "runner/suite/record.hpp"

/// Finds a test of the reference's build in an answer's. Its name will not do: tests that share one
/// are numbered, and each build numbers only those that it holds.
namespace assay {

/// Tells apart the namesakes that one line makes, such as the use of a macro.
void rankOnLines(std::vector<suite::Test>& tests);

/// The name under which `test`, one of `known`, is among `present`. `text` is its file as built.
std::optional<std::string> nameAmong(const std::vector<suite::Test>& present,
                                     const suite::Test& test, const std::vector<suite::Test>& known,
                                     const std::string& text);

}  // namespace assay
