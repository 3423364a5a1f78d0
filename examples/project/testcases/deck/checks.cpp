#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

TEST(Deck, Loads) { expectEqual(student::loaded("data/hand.txt"), {"QH", "2S", "AC", "TD", "2C"}); }

TEST(Deck, Sorts) { expectEqual(student::sorted("data/hand.txt"), {"2C", "2S", "TD", "QH", "AC"}); }

TEST(Deck, Saves) {
    student::loadAndSave("data/hand.txt", "saved.txt");
    expectEqual(working_folder::read("saved.txt"), "QH\n2S\nAC\nTD\n2C\n");
}
