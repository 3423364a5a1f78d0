#include "card.hpp"

Card::Card(const std::string& name) {}

std::string Card::name() const { return ""; }

bool Card::isBelow(const Card& other) const { return false; }
