#pragma once

#include "intake/find_answer.hpp"

namespace assay {

/// Whether it takes a program in Java that nothing calls by its class's name.
bool isRunByMainClass(const Problem& problem);

/// Like `findAnswer`, but the class with the main may have any name.
Answer findJavaProgram(const Submission& submission, const Problem& problem, const GivenFor& given);

}  // namespace assay
