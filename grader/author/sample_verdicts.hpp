#pragma once

#include "model/evidence.hpp"

namespace assay {

/// What `expect-verdict` may declare, as a Kattis package names the folders of its submissions.
Strings sampleVerdicts();

/// How the evidence differs from that verdict.
Strings compareWithVerdict(const std::string& declared, const Evidence& evidence);

}  // namespace assay
