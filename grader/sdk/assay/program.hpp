#pragma once

/// Checks of whole programs: `student::total({.input = "1 2\n"}).out`.

#include <optional>
#include <string_view>

#include "assay/program_run.hpp"

namespace assay {
namespace program_run {

/// What ASSAY_BIND_PROGRAM makes. Each call runs the student's `main` in a fresh process and
/// folder. Any exit status is a result; a crash or a spent budget fails the case.
struct Program {
    Output operator()(const Input& input = {}) const;
};

enum class Unit { Lines, Tokens };
void expectSame(std::string_view actual, std::string_view expected, Unit unit,
                std::optional<double> tolerance);

}  // namespace program_run

// These are templates so that an assignment's own function of the same name is the better match.

/// Fails unless the texts have the same lines, apart from trailing blanks and empty last lines.
/// With a tolerance, numbers may differ by that much, absolutely or relatively.
template <class = void>
void expectLines(std::string_view actual, std::string_view expected,
                 std::optional<double> tolerance = {}) {
    program_run::expectSame(actual, expected, program_run::Unit::Lines, tolerance);
}

/// Likewise for words, whatever white space is between them.
template <class = void>
void expectTokens(std::string_view actual, std::string_view expected,
                  std::optional<double> tolerance = {}) {
    program_run::expectSame(actual, expected, program_run::Unit::Tokens, tolerance);
}

}  // namespace assay
