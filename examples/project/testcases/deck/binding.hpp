#pragma once

#include "assay/bind.hpp"
#include "deck.hpp"

inline std::vector<std::string> loaded(const std::string& path) { return Deck(path).names(); }

inline std::vector<std::string> sorted(const std::string& path) {
    Deck deck(path);
    deck.sort();
    return deck.names();
}

inline void loadAndSave(const std::string& from, const std::string& to) { Deck(from).save(to); }

ASSAY_BIND_AS(loaded, "Deck({}).names()");
ASSAY_BIND(sorted);
ASSAY_BIND(loadAndSave);
