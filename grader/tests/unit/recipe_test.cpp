#include "toolchain/recipe.hpp"

#include <gtest/gtest.h>

#include "temporary_folder.hpp"

namespace assay {
namespace {

TEST(Recipe, ItsKeyFollowsEveryCommandButNotThePlaceOfTheCache) {
    const TemporaryFolder top;
    const Cache first(top.path() / "first", mebibyte), second(top.path() / "second", mebibyte);
    const auto keyOf = [](const Cache& cache, const std::string& flag, const char* object) {
        return Recipe{{{{"cc", "-c"}}, {{"cc", flag, cache.folder() / object}}}}.key({"cc 12"},
                                                                                     cache);
    };
    EXPECT_EQ(keyOf(first, "-O2", "one.o"), keyOf(second, "-O2", "one.o"));
    EXPECT_NE(keyOf(first, "-O2", "one.o"), keyOf(first, "-O0", "one.o"));
    EXPECT_NE(keyOf(first, "-O2", "one.o"), keyOf(first, "-O2", "two.o"));
}

}  // namespace
}  // namespace assay
