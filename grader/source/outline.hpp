#pragma once

#include <deque>

#include "source/tokens.hpp"

namespace assay::edits {

struct Statement {
    enum class Kind { Simple, Declaration, Label, Block, If, Loop, Switch, Try };

    Kind kind = Kind::Simple;
    Span span;
    Span condition;  ///< empty if it has none, or if that declares something
    Statement* parent = nullptr;
    std::vector<Statement*> children;

    /// Null if it is the last of its block, or in none.
    const Statement* next() const;
    bool isInBlock() const { return parent != nullptr && parent->kind == Kind::Block; }
};

/// The definition of a function or method.
struct Routine {
    Span head;
    std::size_t name = 0;
    Span parameters;
    const Statement* body = nullptr;
    bool givesValue = false;
};

struct Variable {
    enum class Place { Global, Parameter, Local };

    std::size_t name = 0;
    Place place = Place::Local;
    Span type;  ///< shared by all that are declared together
    Span declarator;
    Span initial;  ///< what follows `=`
    Span scope;
    int dimensions = 0;  ///< how many subscripts or stars it takes
    bool isNumber = false;
    bool isConstant = false;
};

/// The functions, statements and variables of a file, told by punctuation alone. A file whose
/// brackets do not match, or that is far too long or deep, has none.
class Outline {
public:
    explicit Outline(std::string source);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    const Tokens tokens;
    std::vector<Routine> routines;
    std::vector<Variable> variables;
    std::deque<Statement> statements;  ///< outer ones first

    /// The innermost that holds all of the span; null outside functions.
    const Statement* statementAt(Span span) const;
    const Routine* routineAt(std::size_t token) const;
    /// The variable that a name means there; null if this file does not declare it.
    const Variable* variableAt(const std::string& name, std::size_t token) const;
    bool declaresAt(std::size_t token) const;

private:
    void readMembers();
    void readRoutine(Span head, std::size_t opening);
    Statement& readStatement(Span within, Statement* parent, int depth);
    void readControl(Statement& statement, Span within, int depth);
    std::size_t endOfType(std::size_t first) const;
    bool readVariables(Span declaration, Variable::Place place, Span scope);

    std::vector<const Statement*> owners_;  ///< by token
};

}  // namespace assay::edits
