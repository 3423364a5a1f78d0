#pragma once

#include "util/text.hpp"

/// The lines in which a rubric describes a program's input. See docs/programs.md.
namespace assay::input_format {

/// A number, or an earlier value and so much more.
struct Term {
    std::string name;
    std::int64_t number = 0;
};

/// From the greatest of `low` to the least of `high`.
struct Range {
    std::vector<Term> low, high;
};

struct Field {
    enum class Kind { Number, Word, Choice };

    Kind kind = Kind::Number;
    std::string name;
    Range range;  ///< of a number, in units of its last decimal; of a word's length
    int decimals = 0;
    std::string letters;
    Strings choices;
    std::optional<Range> count;
    bool isSorted = false, isDistinct = false;
    bool isSize = false;  ///< a later count or length refers to it
};

/// A line of fields, or lines that are repeated.
struct Row {
    std::vector<Field> fields;
    std::vector<Row> repeated;
    Range times;
    std::string sentinel;  ///< the line after them, which none of them may equal
};

using Format = std::vector<Row>;

struct Fault {
    int line = 0;  ///< from 1
    std::string message;
};

/// Throws the first Fault.
Format parse(const std::string& text);

}  // namespace assay::input_format
