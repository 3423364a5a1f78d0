#include "model.hpp"

using namespace assay;

RC_GTEST_PROP(List, Operations, ()) { expectLikeModel(*scripts(Action::Reverse)); }

RC_GTEST_PROP(List, Copying, ()) { expectLikeModel(*scripts(Action::CopyConstruct)); }

RC_GTEST_PROP(List, Leaks, ()) {
    expectLikeModel(*scripts(Action::CopyConstruct));
    expectNoLeak();
}

TEST(List, PopWhenEmpty) {
    const Script script = {{Action::PopFront, false, 0}};
    showCallAs(asCode(script));
    expectThrows("std::out_of_range", [&] { student::playScript(script); });
}

TEST(List, Growth) {
    measureGrowth(2048, [](int n) { expectLikeModel(Script(n, {Action::PushBack, false, 1})); });
}
