#pragma once

#include "source/java_members.hpp"

namespace assay::sequences {

/// What a method's name and the words about it say beyond its result, as Promise.java names them:
///
/// - PICKS: it looks for one among several, or ranks them.
/// - BREAKS_TIES: it says which of equally good ones. STABLE: it keeps their order.
/// - COPIES: what it returns or keeps is a copy.
/// - CHANGES_ARGUMENT, KEEPS_ARGUMENT; GIVES_LENGTH: the rest of a changed array does not matter.
/// - TAKES_SORTED: its lists are in ascending order.
///
/// `head` is its declaration, up to its name.
Strings promisesOf(const std::string& head, const std::string& description);

/// Each a check's name, a space, and a promise of that method's comment, its class's, or a
/// paragraph of the handout that names it.
Strings promisesIn(const std::string& source, const std::string& handout);

}  // namespace assay::sequences
