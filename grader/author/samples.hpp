#pragma once

#include "engine/grader.hpp"

namespace assay {

/// A file or a folder in testcases/<problem>/samples/: an answer whose comments declare what it
/// must get. Of several files, those that it leaves out are the reference's.
struct Sample {
    fs::path path;  ///< relative to the assignment
    Grader::Task task;

    std::string score;             ///< `expect-score`: points, or "full"
    std::optional<Strings> fails;  ///< `expect-fails`: exactly these criteria fail or are partial
    std::string call;              ///< `expect-call`: one of the counterexamples
    Strings messages;              ///< `expect-text`: each appears in a message, note or flag
    std::string verdict;           ///< `expect-verdict`, in place of all those
};

std::vector<Sample> findSamples(const Grader& grader);

/// How the result differs from what the sample declares.
Strings compareWithDeclared(const Sample& sample, const ProblemResult& result);

/// The ids, without their problem, of the criteria that failed or were partial.
Strings failedCriteria(const ProblemResult& result);

}  // namespace assay
