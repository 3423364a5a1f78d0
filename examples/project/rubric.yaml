format: 1
title: Cards
seed: 1618033988
compile: {standard: c++17}

problems:
  - id: card
    title: Card
    files: [include/card.hpp, src/card.cpp]
    criteria:
      - {id: names, points: 2, checks: Card.Names, title: Reading and naming a card}
      - {id: order, points: 1, checks: Card.Order, title: Which card is higher}

  - id: deck
    title: Deck
    files: ["include/*.hpp", "src/*.cpp"]
    use_reference: [include/card.hpp, src/card.cpp]
    criteria:
      - {id: load, points: 2, checks: Deck.Loads, title: Loading a deck}
      - {id: sort, points: 2, checks: Deck.Sorts, title: Sorting, requires: load}
      - {id: save, points: 1, checks: Deck.Saves, title: Saving a deck, requires: load}
      - {id: clean, points: 1, no_warnings: true, title: No warnings, requires: card.names}

  - id: style
    title: Style
    criteria:
      - {id: readable, points: 1, manual: true, title: Readable code}
