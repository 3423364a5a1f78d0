// Hidden checks. Here `largest` is the reference, and `student::largest` the student's.

#include "assay/check.hpp"
#include "binding.hpp"

TEST(Largest, Long) {
    std::vector<int> values(10'000);
    values.back() = 1;
    assay::showCallAs("largest(/* 9,999 zeros and then a 1 */)");
    assay::expectEqual(student::largest(values), largest(values));
}
