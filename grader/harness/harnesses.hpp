#pragma once

#include <array>

#include "harness/harness.hpp"

namespace assay {

/// A check belongs to the first of these that offers it. Each defines its `make...Harness`.
// clang-format off
#define ASSAY_HARNESSES(DO) \
    DO(Checker)       /* the assignment's own checks, which call the answer from another process */ \
    DO(Suite)         /* the tests of a problem's `suite` */ \
    DO(Junit)         /* likewise, in Java */ \
    DO(LikeReference) /* sequences of operations that compare Java classes with the reference's */ \
    DO(Bugs)          /* the faulty versions that a student's own tests must catch */ \
    DO(Cases)         /* a whole program's stored cases */ \
    DO(ShellCases)    /* those of them that a shell must start */ \
    DO(Commands)      /* a problem's `commands` */ \
    DO(Warnings)      /* the one check of a `no_warnings` criterion */
// clang-format on

#define ASSAY_DECLARE_MAKER(name) std::unique_ptr<Harness> make##name##Harness(const HarnessParts&);
#define ASSAY_LIST_MAKER(name) make##name##Harness,
ASSAY_HARNESSES(ASSAY_DECLARE_MAKER)
inline constexpr std::array harnessMakers = {ASSAY_HARNESSES(ASSAY_LIST_MAKER)};

}  // namespace assay
