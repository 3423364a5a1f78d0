#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

TEST(Card, Names) {
    for (const std::string name : {"2C", "9D", "TH", "AS"})
        expectEqual(student::nameOfCard(name), name);
}

TEST(Card, Order) {
    const std::vector<std::string> rising = {"2C", "2S", "9D", "TC", "JH", "KS", "AC"};
    for (std::size_t left = 0; left < rising.size(); ++left) {
        for (std::size_t right = 0; right < rising.size(); ++right)
            expectEqual(student::isBelow(rising[left], rising[right]), left < right);
    }
}
