#pragma once

#include <functional>

#include "model/result.hpp"

namespace assay {

enum class Colour { Off, On };

/// On for a terminal, unless NO_COLOR is set.
Colour colourFor(int descriptor);

enum class Tone { Plain, Good, Bad, Warning, Strong, Faint };
std::string paint(const std::string& text, Tone tone, Colour colour);

/// Pads text on the right to a width in characters.
std::string padded(const std::string& text, std::size_t width);

struct TerminalOptions {
    Colour colour = Colour::Off;
    /// The command that builds a criterion's failing call for a debugger; may be empty.
    std::function<std::string(const std::string& criterion)> debugCommand;
};

std::string renderProblem(const ProblemResult& problem, const TerminalOptions& options);
std::string renderTotal(const Result& result, const TerminalOptions& options);
std::string renderText(const Result& result, const TerminalOptions& options);

}  // namespace assay
