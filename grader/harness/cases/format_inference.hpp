#pragma once

#include "util/text.hpp"

namespace assay::input_format {

/// Right programs may disagree on fractions, as each rounds in its own way.
enum class Fractions { Refused, Allowed };

/// The format that all of these inputs have, as a rubric describes one. It stays within the ranges
/// that they show, and keeps what holds in all of them: an order, or one value being below another.
/// Empty if they are too few, have no common shape, or seem to obey a rule that it cannot state.
std::string infer(const Strings& inputs, Fractions fractions = Fractions::Refused);

/// For inputs with no such format: each with two numbers of a line swapped or made equal, or with
/// the letters of a word rearranged.
Strings vary(const Strings& inputs, std::size_t count);

}  // namespace assay::input_format
