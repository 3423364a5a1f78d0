#pragma once

#include <stdexcept>
#include <string>

namespace assay {

/// The user's command, rubric or input is wrong. The text names the file, cause and remedy.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The grader or its machine failed. This never becomes a student's zero.
class GraderError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws a GraderError that explains `errno`, such as "cannot write x: No space left on device".
[[noreturn]] void throwSystemError(const std::string& action);

}  // namespace assay
