#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Adds to each doubt about a student's work which work that is, as `shown` has it, so that to
/// confirm the doubt confirms no other work.
void nameWork(Doubts& doubts, const StudentHistory& shown);

/// Doubts that were accepted without naming any work are about what was shown `before` this run.
/// Names it in those of `history`, and gives those that were `seen` with it named.
Doubts nameAcceptedWork(Doubts seen, const StudentHistory& before, StudentHistory& history);

/// Drops the doubts that a marker has accepted, unless the overrides say `confirmed: false`.
void dropAccepted(Doubts& doubts, const Doubts& seen, const Override& decided, Doubts& flags);

/// The doubts that still withhold a mark. `confirmed` resolves those that the instructor had been
/// shown when they wrote it, which `history` keeps, and none that arise later.
Doubts unconfirmed(const Doubts& doubts, const Override& decided, StudentHistory& history);

}  // namespace assay
