#pragma once

#include "import/behaviour.hpp"
#include "import/solution_interface.hpp"
#include "import/type_table.hpp"

namespace assay::importing {

/// A function or a class, with the code that binds and checks it.
struct CheckedSubject {
    struct Check {
        std::string name;  ///< as a rubric has it
        std::string code;
    };

    std::string name;
    std::string binding;
    std::string helper;
    std::vector<Check> checks;
    std::optional<Function> function;  ///< unless it is a class
};

/// What the writers of checks share.
struct Writing {
    const SolutionInterface& solution;
    const TypeTable& types;
    const SolutionText& text;
    Strings& unbound;
    Strings suites, boundNames;  ///< those taken

    /// A new name for a suite of checks.
    std::string suiteFor(const std::string& name);
    /// Adds the function's lines to a binding, and gives the name by which checks call it.
    std::string bind(const Function& function, std::string& binding);
};

/// `pop_front` as `PopFront`, the form of a check's name.
std::string capitalised(const std::string& name);
/// The statement that makes the solution's own constants likely inputs; empty if it has none.
std::string favourStatement(const Behaviour& behaviour);
/// Each has a name, whatever the declaration says.
std::vector<Variable> namedParameters(const Function& function);

/// Where there is none, the reason is added to `unbound`.
std::optional<CheckedSubject> subjectForFunction(const Function& function, Writing& writing);
/// `functions` are those outside the class that take or return one of its objects.
std::optional<CheckedSubject> subjectForClass(const Record& record,
                                              const std::vector<Function>& functions,
                                              Writing& writing);

}  // namespace assay::importing
