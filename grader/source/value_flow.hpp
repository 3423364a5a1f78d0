#pragma once

#include <map>

#include "source/definitions.hpp"

namespace assay {

/// What a value in a check was worked out from. The reference's calls are kept as their text.
struct Origin {
    bool student = false;  ///< it may depend on the student's code
    std::set<std::string> referenceCalls;

    void add(const Origin& other);
};

/// What the names mean that a check finds outside itself.
struct Vocabulary {
    std::set<std::string> bound;
    std::set<std::string> changeArguments;  ///< bound, with a non-const reference parameter
    std::set<std::string> ofStudent;        ///< helpers that reach the student's code
    std::set<std::string> ofReference;      ///< bound functions, and helpers that reach only those
    std::set<std::string> assertions;       ///< helpers that assert

    bool isAssertion(const std::string& name) const;
};

/// Follows values through the variables of one check or helper. In doubt, a value is taken for the
/// student's.
class ValueFlow {
public:
    enum class Parameters { Inputs, MayBeStudents };
    ValueFlow(const Definition& code, const Vocabulary& words, Parameters parameters);

    /// Of the tokens from `first` up to `end`.
    Origin originOf(std::size_t first, std::size_t end) const;
    /// The reference's calls whose whole result stands alone among those tokens, as an operand.
    std::set<std::string> wholeResultsIn(std::size_t first, std::size_t end) const;

private:
    struct Change {
        Origin origin;
        bool replaces = false;  ///< for the rest of its block, nothing of the old value is left
    };
    struct Variable {
        std::size_t declaredAt = 0;
        std::map<std::size_t, Change> changes;  ///< by position
    };

    Origin valueAt(const Variable& variable, std::size_t position) const;
    bool startsDeclaration(std::size_t position) const;
    bool isDeclaredAt(std::size_t position) const;
    bool isStudentsAt(std::size_t position) const;
    bool isReferenceAt(std::size_t position) const;
    std::size_t endOfStatement(std::size_t position) const;
    std::string callAt(std::size_t position) const;
    void followAssignments();
    void followSideEffects();
    void markAsStudents(std::size_t first, std::size_t end);

    const Definition& code_;
    const Vocabulary& words_;
    std::map<std::string, Variable> variables_;
};

}  // namespace assay
