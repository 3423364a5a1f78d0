#include "card.hpp"

#include <string_view>

constexpr std::string_view ranks = "23456789TJQKA";

Card::Card(const std::string& name) : rank_(ranks.find(name[0])), suit_(name[1]) {}

std::string Card::name() const { return {ranks[rank_], suit_}; }

bool Card::isBelow(const Card& other) const {
    return rank_ != other.rank_ ? rank_ < other.rank_ : suit_ < other.suit_;
}
