#pragma once

#include "model/output_rules.hpp"
#include "rubric/yaml_tree.hpp"
#include "util/rational.hpp"

namespace assay {

/// A problem's `program`. Its paths are relative to testcases/<problem>/.
struct ProgramOptions {
    std::string cases = "cases";
    OutputRules rules;
    std::optional<std::int64_t> exitStatus;  ///< of every case that names none of its own
    std::string judge;                       ///< a source or a folder of them; may be empty
    Strings judgeFlags;
    Rational layoutShare;           ///< for output that differs only in white space
    Rational promptShare{9, 10};    ///< or only in its prompts
    Rational undefinedShare{1, 2};  ///< for right output from code with undefined behaviour
    std::string input;              ///< the format of generated input; may be empty
    std::int64_t inputCount = 100;
    std::string run;  ///< the command line that starts it; empty for Assay's own build
    Position position;
};

}  // namespace assay
