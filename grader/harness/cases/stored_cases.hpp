#pragma once

#include "assay/program_run.hpp"
#include "assignment/assignment.hpp"

namespace assay {

/// What an output must have in it, whatever else it has.
struct OutputDemands {
    Strings parts;
    Strings patterns;  ///< of RE2

    bool empty() const { return parts.empty() && patterns.empty(); }
};

/// NAME.in or NAME.run with the files that go with it, or an entry in a YAML list. Text has LF line
/// ends, whatever it had on disk.
struct StoredCase {
    std::string name;             ///< from testcases/<problem>/, without an ending
    std::vector<fs::path> files;  ///< relative to the assignment
    fs::path inputFile;           ///< NAME.in; without one, NAME.run or the list
    program_run::Input run;
    std::optional<std::string> answer;
    std::optional<std::string> errors;
    std::optional<std::int64_t> status;
    std::vector<std::pair<std::string, std::string>> writtenFiles;
    std::string hash;
    std::string commandLine;  ///< for a shell, in place of the program and its arguments
    OutputDemands outputDemands, errorDemands;
    std::string listEntry;  ///< if it shares its file: its own part, as YAML

    /// Whether its output is held against the reference's.
    bool needsReference() const { return !answer && outputDemands.empty(); }

    /// A command line travels as the run's only argument.
    program_run::Input asSent() const;
    /// How a student would start it; `usual` is how they start the program.
    std::string launch(const std::string& usual) const;
    /// Of all that the program is given.
    std::size_t inputBytes() const;
};

/// The cases of a problem that is a program, by name. Throws an InputError with every fault.
std::vector<StoredCase> readStoredCases(const Assignment& assignment, const Problem& problem);

/// Words as a shell splits them, with quotes and backslashes but no expansion. Nothing if a quote
/// is left open.
std::optional<Strings> splitArguments(std::string_view text);

/// A case's file as a program gets it.
std::string readCaseFile(const fs::path& path);

}  // namespace assay
