#pragma once

#include <map>
#include <set>

#include "toolchain/machine.hpp"

/// What Python's own parser makes of a file. One that it cannot parse is an InputError.
namespace assay::importing::python {

struct Source {
    std::string path;
    std::string text;
};

/// The definitions with these names and their documentation, with no code of the solution.
std::string stubOf(const Machine& machine, const Source& source,
                   const std::set<std::string>& names);

/// The points of each test with a decorator such as `@weight(2)`, by its class and name.
std::map<std::string, std::string> weightsIn(const Machine& machine, const Source& source);

/// The module, exiting with `status` as it is imported or else as any of its functions is entered.
/// Unless it `keepsMain`, it exits with 0 when it is run. Unchanged if it has nowhere to exit.
std::string exiting(const Machine& machine, const Source& source, int status, bool keepsMain,
                    bool onLoad);

}  // namespace assay::importing::python
