#pragma once

#include "source/forbidden.hpp"

namespace assay::cpp {

/// Which function or variable refers to which, and on what line, read from a compiler's assembly.
class CallGraph {
public:
    explicit CallGraph(const Project& project) : project_(project) {}

    void add(const ProjectFile& unit, const std::string& assembly);
    /// A function that only the compiler runs has no code by which to tell that it is reached.
    enum class ConstantFunctions { IfSeen, AllReached };
    /// A call that the compiler worked out for a constant, and so left out of the assembly.
    void addFolded(const ProjectFile& unit, const std::string& symbol, const Location& place,
                   ConstantFunctions constants);
    std::set<std::string> symbols() const;
    /// What the student's lines use of others' code, as far as these functions and the initialisers
    /// of globals lead. The built-in functions leave no call, and count if their lines are reached.
    std::vector<LibraryUse> usesFrom(const std::set<std::string>& functions,
                                     const std::vector<LibraryUse>& builtIns) const;

private:
    struct Reference {
        std::string symbol;
        Location location;  ///< with no file, unless it is the student's
    };
    struct Body {
        std::string unit;
        bool isOwn = false;
        std::vector<Reference> references;
        std::vector<Location> lines;  ///< the student's
    };
    /// The unit, which is empty for a symbol that all units share; and the symbol.
    using Key = std::pair<std::string, std::string>;

    Key keyOf(const std::string& unit, const std::string& symbol) const;

    const Project& project_;
    std::multimap<Key, Body> bodies_;
};

}  // namespace assay::cpp
