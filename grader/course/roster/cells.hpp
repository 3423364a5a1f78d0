#pragma once

#include "util/rational.hpp"
#include "util/text.hpp"

/// Reading and comparing the cells of a roster.
namespace assay {

/// One line, without the odd spaces that pasting brings.
std::string cleanCell(const std::string& raw);

/// Without leading zeros, or in lower case.
std::string comparableId(const std::string& id);

/// A name's words, in lower case and without accents.
Strings wordsOf(const std::string& name);
/// Those words run together.
std::string lettersOf(const std::string& name);

/// `1,000.5`, `1.000,5` or `30,00`. Empty for anything else, and for `1,000`, which could be 1.
std::optional<Rational> numberIn(const std::string& cell);
bool hasDecimalComma(const std::string& number);

/// The position of the first heading whose letters are one of these.
std::optional<std::size_t> findHeading(const Strings& header,
                                       std::initializer_list<std::string_view> spellings);

}  // namespace assay
