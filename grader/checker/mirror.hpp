#pragma once

#include "assay/proxy.hpp"
#include "checker/oracle.hpp"

namespace assay {

/// How calls are to be compared with the reference's.
struct Mirror {
    Oracle::Output output = Oracle::Output::Ignored;
    Tolerance tolerance;
    detail::Judge judge;  ///< if empty, the values must be the same
    bool comparesExceptions = true;
};

// These three leave a call that gives no value. Not std::exceptions, so that no check swallows one.

/// The reference cannot take the input, so the student's code was not called.
struct InvalidInput {};
/// Nothing is known of the reference for this input, as in a kit.
struct UnknownInput {};
/// Both threw.
struct ThrewAlike {};

/// Fails the case unless its last call did what the reference did. Throws ThrewAlike.
void requireLikeReference(const ReferenceAnswer& expected, const Mirror& mirror);

}  // namespace assay
