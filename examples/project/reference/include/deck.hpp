#pragma once

#include <string>
#include <vector>

#include "card.hpp"

class Deck {
public:
    explicit Deck(const std::string& path);
    std::vector<std::string> names() const;
    /// Puts the lowest card first.
    void sort();
    void save(const std::string& path) const;

private:
    std::vector<Card> cards_;
};
