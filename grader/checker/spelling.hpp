#pragma once

#include "checker/case.hpp"

/// Calls as C++ that can be pasted.
namespace assay {

/// Puts the arguments into a call's spelling.
std::string fillIn(const std::string& spelling, const Strings& arguments);

/// The call, after declarations of the arguments that have to be variables.
std::string spell(const detail::Call& call, const std::string& spelling);

/// The calls up to `last` of a program that has objects. `spellingOf` says how to write each.
std::string spellProgram(const std::deque<MadeCall>& calls, std::size_t last,
                         const std::function<std::string(const detail::Call&)>& spellingOf);

}  // namespace assay
