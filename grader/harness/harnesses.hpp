#pragma once

#include <array>

#include "harness/harness.hpp"

namespace assay {

/// The assignment's own checks, which call the student's code from another process.
std::unique_ptr<Harness> makeCheckerHarness(const HarnessParts& parts);
/// The tests of a problem's `suite`.
std::unique_ptr<Harness> makeSuiteHarness(const HarnessParts& parts);
/// Likewise, in Java.
std::unique_ptr<Harness> makeJunitHarness(const HarnessParts& parts);
/// Sequences of operations that compare Java classes with the reference's.
std::unique_ptr<Harness> makeLikeReferenceHarness(const HarnessParts& parts);
/// The faulty versions that a student's own tests must catch.
std::unique_ptr<Harness> makeBugsHarness(const HarnessParts& parts);
/// A whole program's stored cases.
std::unique_ptr<Harness> makeCasesHarness(const HarnessParts& parts);
/// Those of them that a shell must start.
std::unique_ptr<Harness> makeShellCasesHarness(const HarnessParts& parts);
/// A problem's `commands`.
std::unique_ptr<Harness> makeCommandsHarness(const HarnessParts& parts);
/// The one check of a `no_warnings` criterion.
std::unique_ptr<Harness> makeWarningsHarness(const HarnessParts& parts);

/// A check belongs to the first of these that offers it.
inline constexpr std::array harnessMakers = {
    makeCheckerHarness,       makeSuiteHarness,    makeJunitHarness,
    makeLikeReferenceHarness, makeBugsHarness,     makeCasesHarness,
    makeShellCasesHarness,    makeCommandsHarness, makeWarningsHarness};

}  // namespace assay
