#pragma once

#include <functional>
#include <variant>

#include "util/text.hpp"

namespace assay {

enum class ExitStatus { Done = 0, Faulted = 1, BadInput = 2, GraderFailed = 3 };

struct Option {
    std::string names;  ///< "-o,--output", or a bare word for a positional
    std::string valueName;
    std::string help;
    std::variant<std::string*, Strings*, bool*> target;
    bool required = false;
};

struct Command {
    std::string name;
    std::string summary;  ///< empty for one that only Assay itself runs
    std::string example;
    std::vector<Option> options;
    std::function<ExitStatus()> run;
};

/// Parses the command line, runs the command, and turns errors into messages and exit statuses.
/// The `shared` options are accepted before or after any command's name.
int runCommandLine(int count, char** arguments, const std::vector<Command>& commands,
                   const std::vector<Option>& shared);

}  // namespace assay
