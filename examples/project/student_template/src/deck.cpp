#include "deck.hpp"

Deck::Deck(const std::string& path) {}

std::vector<std::string> Deck::names() const { return {}; }

void Deck::sort() {}

void Deck::save(const std::string& path) const {}
