#pragma once

#include <set>

#include "util/text.hpp"

namespace assay {

/// An import, a type, or what a type declares. Those within a method's body are part of the method.
struct JavaMember {
    enum class Kind { Import, Type, Method, Field, Initializer };

    Kind kind = Kind::Field;
    Strings names;        ///< that it declares; of an import, its last part, which may be "*"
    Strings annotations;  ///< without their packages
    std::size_t begin = 0, end = 0;  ///< offsets in the source
    std::size_t body = 0;            ///< of its opening brace; 0 if it has none
    int firstLine = 0, lastLine = 0;
    int parent = -1;  ///< the type that it is in, which comes earlier in the list
    /// Its words, and those in its annotations' strings. Of a type, only what is outside its
    /// members.
    std::set<std::string> mentions;
    /// Those that may be members of its class: not its own variables, and one after a dot as
    /// "left.right".
    std::set<std::string> references;

    bool holds(std::size_t offset) const { return begin <= offset && offset < end; }
};

/// Empty if the source's brackets do not match.
std::vector<JavaMember> javaMembersOf(const std::string& source);

/// The comments between it and the code before it; empty if there are none.
std::string commentBefore(const JavaMember& member, const std::string& source);

/// Such as "Outer.Inner.push", with "new" for a constructor. `all` is the list that holds it.
std::string checkNameOf(const JavaMember& method, const std::vector<JavaMember>& all);

/// Empty for the default package.
std::string javaPackageOf(const std::string& source);

}  // namespace assay
