#pragma once

#include "util/text.hpp"

/// What a solution declares, as the compiler sees it.
namespace assay::importing {

struct Type {
    std::string base;  ///< without aliases, `const`, `*` and `&`; empty for what has no plain name
    bool isConst = false;
    int pointers = 0;
    bool isReference = false;

    std::string spelled() const {
        return (isConst ? "const " : "") + base + std::string(pointers, '*') +
               (isReference ? "&" : "");
    }
    bool isChangeable() const { return !isConst && (isReference || pointers > 0); }
};

/// A parameter or a field.
struct Variable {
    std::string name;
    Type type;
    bool hasBrackets = false;
    Strings extents;  ///< of an array with several dimensions
};

struct Function {
    std::string name;   ///< of an operator, its sign
    std::string scope;  ///< empty, or ending in "::"
    Type result;
    std::vector<Variable> parameters;
    bool isOperator = false;
    bool isConst = false;
    bool isStatic = false;
    bool isVariadic = false;
    bool isOfTemplate = false;  ///< it stands for a template's instance with `int`
};

struct Record {
    std::string name;   ///< qualified, with any template arguments
    std::string alias;  ///< the one word by which checks know it
    std::string plain;  ///< the one word by which the source knows it
    std::vector<Variable> fields;
    std::vector<Function> constructors, members;  ///< the public ones that its author wrote
    bool isAggregate = true;
    bool isAbstract = false;
    bool isDefaultConstructible = false;
    bool isCopyable = false;
    bool isInHeader = false;
};

struct Enumeration {
    std::string name;
    Strings values;  ///< qualified
    bool isScoped = false;
    bool isInHeader = false;
};

struct Interface {
    std::vector<Function> functions;
    std::vector<Record> records;
    std::vector<Enumeration> enumerations;
};

}  // namespace assay::importing
