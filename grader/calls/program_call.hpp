#pragma once

#include "assay/program_run.hpp"
#include "calls/reply.hpp"

/// A run of a whole program, as a call of `protocol::programFunction`.
namespace assay {

/// The call's arguments. A program that prints `outputLimit` bytes is stopped.
std::string encodeRun(const program_run::Input& input, std::size_t outputLimit,
                      protocol::Feeding feeding = protocol::Feeding::AtOnce);
program_run::Input decodeRun(std::string_view arguments);
/// Nothing if the value is malformed.
std::optional<program_run::Output> decodeRunOutput(std::string_view value);

/// A shell command that repeats the run, with its input and files written out in it. `launch`
/// starts the program.
std::string commandFor(const program_run::Input& input, const std::string& launch);
/// Likewise, with standard input from a file.
std::string commandFor(const program_run::Input& input, const std::string& launch,
                       const std::string& inputFile);

}  // namespace assay
