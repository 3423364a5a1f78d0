#include <gtest/gtest.h>

#include <cstdlib>

int main(int count, char** arguments) {
    ::setenv("RC_PARAMS", "seed=20261205 max_success=100", 1);  // Every run tries the same cases.
    testing::InitGoogleTest(&count, arguments);
    return RUN_ALL_TESTS();
}
