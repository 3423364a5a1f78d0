// expect-score: 1
// expect-fails: load
// expect-text: it looked for "decks/data/hand.txt"

#include "deck.hpp"

#include <algorithm>
#include <fstream>

#include "words.hpp"

Deck::Deck(const std::string& path) {
    for (const std::string& word : readWords("decks/" + path)) cards_.emplace_back(word);
}

std::vector<std::string> Deck::names() const {
    std::vector<std::string> all;
    all.reserve(cards_.size());
    for (const Card& card : cards_) all.push_back(card.name());
    return all;
}

void Deck::sort() {
    std::sort(cards_.begin(), cards_.end(),
              [](const Card& left, const Card& right) { return left.isBelow(right); });
}

void Deck::save(const std::string& path) const {
    std::ofstream file(path);
    for (const Card& card : cards_) file << card.name() << '\n';
}
