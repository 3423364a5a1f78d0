#pragma once

#include "source/java_members.hpp"

namespace assay::sequences {

/// What a method's name and the words about it say beyond its result, as Promise.java names them:
///
/// - PICKS: it looks for one among several, or ranks them.
/// - BREAKS_TIES: it says which of equally good ones. STABLE: it keeps their order.
///   FREES_TIES: any will do. MAY_TIE: it says neither, and seems to have equally good ones.
/// - COPIES: what it returns or keeps is a copy. MAY_SHARE: it need not be.
/// - CHANGES_ARGUMENT, KEEPS_ARGUMENT, MAY_CHANGE_ARGUMENT.
///   GIVES_LENGTH: the rest of a changed array does not matter.
/// - ANY_ORDER, KEEPS_ORDER: of the elements that it gives. PARTLY_ORDERED: only some may swap.
/// - TAKES_SORTED: its lists are in ascending order. TAKES_UNSORTED: they need not be.
///   HINTS_SORTED: they are, if the reference bears that out.
/// - UNCLEAR_TIES, UNCLEAR_COPIES, UNCLEAR_ORDER, UNCLEAR_SORTED: it speaks of that in other words.
///
/// `head` is its declaration, up to its name.
Strings promisesOf(const std::string& head, const std::string& description);

/// Whether TAKES_SORTED is all that there is to this precondition.
bool saysOnlyThatInputIsSorted(const std::string& sentence);

/// Each a check's name, a space, and a promise of that method's comment, its class's, or a
/// paragraph of the handout that names it; or CALLS_SORT, of its body.
Strings promisesIn(const std::string& source, const std::string& handout);

}  // namespace assay::sequences
