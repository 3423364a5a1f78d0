#pragma once

#include <string>

class Card {
public:
    explicit Card(const std::string& name);
    std::string name() const;
    bool isBelow(const Card& other) const;

private:
    std::size_t rank_;
    char suit_;
};
