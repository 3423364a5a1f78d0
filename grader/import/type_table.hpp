#pragma once

#include "import/interface.hpp"

namespace assay::importing {

/// How each of a solution's types can travel in a call; see assay/signature.hpp.
class TypeTable {
public:
    explicit TypeTable(const Interface& declared);

    /// The class that would be bound for it, if any.
    const Record* classOf(const Type& type) const;
    /// A node's value, and then its links; empty if it is no node of a list or a binary tree.
    Strings layoutOfNode(const Record& record) const;
    /// A number, a text, an enum, or a container or plain struct of these.
    bool isValue(const std::string& base) const;
    bool isArray(const Type& type) const;
    bool canPass(const Type& type) const;
    bool canReturn(const Type& type) const;

    /// Whether `expectLikeReference` cannot make such a value up by itself.
    bool needsGenerator(const Type& type) const;
    /// A C++ expression.
    std::string generatorOf(const std::string& base) const;

private:
    bool isNode(const Type& type) const;
    bool isPlainStruct(const Record& record) const;

    const Interface& declared_;
    Strings mentioned_;  ///< types that are in the signatures of functions that are not their own
    mutable Strings open_;  ///< the structs being looked into, as one may hold itself
};

}  // namespace assay::importing
