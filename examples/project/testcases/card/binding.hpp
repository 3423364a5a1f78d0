#pragma once

#include "assay/bind.hpp"
#include "card.hpp"

inline std::string nameOfCard(const std::string& name) { return Card(name).name(); }

inline bool isBelow(const std::string& left, const std::string& right) {
    return Card(left).isBelow(Card(right));
}

ASSAY_BIND_AS(nameOfCard, "Card({}).name()");
ASSAY_BIND(isBelow);
