#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Drops the doubts that a marker has accepted, unless the overrides say `confirmed: false`.
void dropAccepted(Doubts& doubts, const Doubts& seen, const Override& decided, Doubts& flags);

/// The doubts that still withhold a mark. `confirmed` resolves those that the instructor had been
/// shown when they wrote it, which `history` keeps, and none that arise later.
Doubts unconfirmed(const Doubts& doubts, const Override& decided, StudentHistory& history);

}  // namespace assay
