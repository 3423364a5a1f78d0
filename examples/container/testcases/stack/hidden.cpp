#include "assay/check.hpp"
#include "binding.hpp"

RC_GTEST_PROP(Stack, Text, (const std::vector<std::string>& words)) {
    assay::expectEqual(student::popWords(words), {words.rbegin(), words.rend()});
}
