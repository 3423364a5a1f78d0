#pragma once

#include "cli/command.hpp"
#include "engine/grader.hpp"

namespace assay {

/// The options that every command shares, as typed.
class Settings {
public:
    std::vector<Option> options();

    /// The named rubric, else a kit's own, else the nearest.
    Rubric rubric() const;
    GraderOptions graderOptions() const;

    /// The folder of the kit that this program is part of, if it is.
    static std::optional<fs::path> kitFolder();
    /// How to type another command for the same assignment.
    std::string commandLine(const Strings& words) const;

private:
    std::string rubric_, cacheFolder_, cacheLimit_, cxx_, sandbox_, jobs_, memoryCap_;
    bool plain_ = false;
};

/// Reads an option's whole-number value. Anything else is an InputError.
std::int64_t wholeNumber(const std::string& option, const std::string& typed, std::int64_t least,
                         std::int64_t most);

/// Refuses a value that is not one of the choices.
void requireChoice(const std::string& option, const std::string& typed, const Strings& choices);

/// For a command that takes only whole problems.
void refuseCriteria(const Strings& only);

/// Refuses to run strangers' code with no file protection, unless `--sandbox none` asked for that.
void requireProtection(const Grader& grader, const GraderOptions& options);

}  // namespace assay
