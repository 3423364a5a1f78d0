// expect-score: 2
// expect-fails: sort, save, clean
// expect-text: Deck::sort() is missing

#include "deck.hpp"

#include <algorithm>
#include <fstream>

#include "words.hpp"

Deck::Deck(const std::string& path) {
    for (const std::string& word : readWords(path)) cards_.emplace_back(word);
}

std::vector<std::string> Deck::names() const {
    std::vector<std::string> all;
    all.reserve(cards_.size());
    for (const Card& card : cards_) all.push_back(card.name());
    return all;
}

void Deck::save(const std::string& path) const {}
