#pragma once

#include "assay/program_run.hpp"
#include "assignment/assignment.hpp"

namespace assay {

/// NAME.in, and the files that go with it. Text has LF line ends, whatever it had on disk.
struct StoredCase {
    std::string name;             ///< from testcases/<problem>/, without an ending
    std::vector<fs::path> files;  ///< relative to the assignment
    fs::path inputFile;
    program_run::Input run;
    std::optional<std::string> answer;
    std::optional<std::string> errors;
    std::optional<std::int64_t> status;
    std::vector<std::pair<std::string, std::string>> writtenFiles;
    std::string hash;

    /// Of all that the program is given.
    std::size_t inputBytes() const;
};

/// The cases of a problem that is a program, by name. Throws an InputError with every fault.
std::vector<StoredCase> readStoredCases(const Assignment& assignment, const Problem& problem);

/// A case's file as a program gets it.
std::string readCaseFile(const fs::path& path);

}  // namespace assay
