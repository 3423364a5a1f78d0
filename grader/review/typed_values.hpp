#pragma once

#include "course/record.hpp"

/// What a marker types into a form. A wrong value is an InputError that says what to type.
namespace assay {

Rational typedNumber(const std::string& typed);
/// From 0 to what the criterion is worth.
Rational typedPoints(const std::string& typed, const CriterionRule& criterion);
/// With either sign.
Rational typedDeduction(const std::string& typed, const CriterionRule& criterion);
std::int64_t typedCount(const std::string& typed, std::int64_t least, std::int64_t most);
std::string typedTime(const std::string& typed);
/// It may be empty.
std::string typedText(const std::string& typed);

}  // namespace assay
