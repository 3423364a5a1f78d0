#pragma once

#include <functional>

#include "rubric/input_format.hpp"

/// Inputs in a described format, and smaller ones. They depend on the seed alone.
namespace assay::input_format {

struct Generated {
    std::string text;
    std::vector<std::int64_t> draws;  ///< every choice that went into it, from which it shrinks
};

/// Every floating-point type holds a half exactly.
enum class Decimals { Any, Halves };

/// Up to `count` different inputs, the shortest first. Ties, repeats and the ends of ranges are
/// common. There are none if the format allows none under a megabyte.
std::vector<Generated> generate(const Format& format, std::uint64_t seed, std::size_t count,
                                Decimals decimals = Decimals::Any);

enum class Trial { Fails, Passes, GiveUp };

/// The simplest input that was found to fail too. It is always one that the format allows.
Generated shrink(const Format& format, const Generated& failing,
                 const std::function<Trial(const std::string&)>& attempt);

}  // namespace assay::input_format
