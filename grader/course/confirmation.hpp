#pragma once

#include "course/manifest.hpp"

namespace assay {

/// The doubts that still withhold a mark. `confirmed` resolves those that the instructor had been
/// shown when they wrote it, which `history` keeps, and none that arise later.
Strings unconfirmed(const Strings& doubts, const Override& decided, History& history);

}  // namespace assay
