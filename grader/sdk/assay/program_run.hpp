#pragma once

#include <string>
#include <utility>
#include <vector>

/// What goes into one run of a whole program, and what comes out.
namespace assay::program_run {

struct Input {
    std::vector<std::string> args;
    std::string input;
    std::vector<std::pair<std::string, std::string>> files;  ///< the path and content of each
};

struct Output {
    std::string out;
    std::string err;
    int status = 0;
};

}  // namespace assay::program_run
