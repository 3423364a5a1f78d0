#pragma once

#include <optional>

#include "model/language.hpp"

/// Small edits that may mend an answer, or break a reference. They know no assignment.
namespace assay::edits {

/// A piece of a function for which one build can hold several versions. Regions nest, and never
/// overlap otherwise.
struct Region {
    enum class Kind {
        None,  ///< the edit needs a build of its own
        BodyWithValue,
        Statements,
        Condition,
        Value
    };

    Kind kind = Kind::None;
    std::size_t begin = 0, end = 0;  ///< offsets in the source
    std::size_t tokens = 0;

    bool operator==(const Region&) const = default;
};

struct Edit {
    std::size_t begin = 0, end = 0;  ///< offsets in the source
    std::string replacement;
    std::string slip;  ///< what was wrong, in words that quote none of the student's own
    int rarity = 0;    ///< from 0 to 100; the common slips are tried first
    Region region;
    Region nearest;               ///< as `region` was at first; it runs whenever the edit does
    Region body;                  ///< all of the function's statements
    bool changesFlow = false;     ///< it may leave a path without a value, or a variable unset
    bool mayMendErrors = false;   ///< it is worth trying on code that does not compile
    bool mendsInterface = false;  ///< and only on code that lacks something that the checks call
    bool dropsStatement = false;
    std::size_t file = 0;       ///< among the answer's
    std::string kin;            ///< the same for edits that mend one slip in different places
    std::vector<Edit> repeats;  ///< such edits, later in the file, that are made with this one

    /// Itself and its repeats.
    std::vector<const Edit*> places() const;
    /// Whether the two change the same text, or add to it at the same point.
    bool overlaps(const Edit& other) const;
    std::string appliedTo(const std::string& source) const;
    void describe(auto& field) {
        field("file", file);
        field("begin", begin);
        field("end", end);
        field("replacement", replacement);
        field("slip", slip);
        field("drops_statement", dropsStatement);
        field("repeats", repeats);
    }
};

/// The part of a source from `begin` to `end`, with each of these changes in it, but not their
/// repeats. They must not overlap.
std::string textWith(std::vector<const Edit*> places, const std::string& source, std::size_t begin,
                     std::size_t end);

/// An edit of the text that `earlier` made, as one of the text before. Nothing if they overlap.
std::optional<Edit> asEditBefore(const Edit& earlier, Edit later);

/// A line of a program's output, and what it should have been.
struct WrongLine {
    std::string actual;
    std::string expected;
};

/// What is known of a file besides its text.
struct Context {
    const Dialect& dialect;
    std::string stub;  ///< the template's version of it
    bool judgesOutput = false;
    std::vector<WrongLine> wrongLines;  ///< only those that the student may see
    std::string headers;    ///< the provided ones that it includes, for the names that they declare
    bool overruns = false;  ///< a check failed for memory that is not the code's own
};

/// For a file that compiles, or nearly. The functions that the template gave are left alone.
std::vector<Edit> editsOf(const std::string& source, const Context& context);

/// For a file in which the compiler's first error is on that line; 0 if it has none.
std::vector<Edit> editsForError(const std::string& source, int line, const Context& context);

/// For a C or C++ file that is right, each within one line. They change comparisons, arithmetic,
/// constants, min and max, negate conditions and drop statements. Some will not compile.
std::vector<Edit> mutationsOf(const std::string& source);

/// Whether the file has no work of the student's: beyond the template's statements, at most the
/// return of a constant.
bool isStub(const std::string& source, const std::string& stub);

/// The lines that differ, each after "-" or "+".
std::string diffOf(const std::string& before, const std::string& after);

}  // namespace assay::edits
