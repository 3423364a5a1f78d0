#pragma once

#include <cstdlib>
#include <optional>

#include "assay/check.hpp"

using Columns = std::vector<int>;

/// The rows of the first two queens that attack each other.
inline std::optional<std::pair<int, int>> findAttack(const Columns& columns) {
    for (int lower = 0; lower < static_cast<int>(columns.size()); ++lower) {
        for (int upper = 0; upper < lower; ++upper) {
            const int apart = std::abs(columns[lower] - columns[upper]);
            if (apart == 0 || apart == lower - upper) return std::pair(upper, lower);
        }
    }
    return std::nullopt;
}

/// What is wrong with this placement of n queens; empty if it is valid.
inline std::string faultInQueens(const Columns& columns, int n) {
    if (columns.empty()) return "there is a solution, but solve(0) returned false";
    if (static_cast<int>(columns.size()) != n) return "queenCol has changed its size";
    for (int row = 0; row < n; ++row) {
        if (columns[row] < 0 || columns[row] >= n)
            return "the queen of row " + std::to_string(row) + " is off the board";
    }
    const auto attack = findAttack(columns);
    if (!attack) return "";
    return "the queens of rows " + std::to_string(attack->first) + " and " +
           std::to_string(attack->second) + " attack each other";
}

inline assay::Picture drawQueens(const Columns& columns) {
    const int n = static_cast<int>(columns.size());
    const auto offBoard = [n](int col) { return col < 0 || col >= n; };
    if (n > 14 || std::any_of(columns.begin(), columns.end(), offBoard)) return {};
    const auto attack = findAttack(columns);
    assay::Picture picture = {
        attack ? "your board, with those two queens picked out" : "your board", {}};
    picture.rows.assign(n, std::vector<assay::Cell>(n, {"·"}));
    for (int row = 0; row < n; ++row) {
        const bool attacking = attack && (row == attack->first || row == attack->second);
        picture.rows[row][columns[row]] = {"Q", attacking ? assay::Ink::Wrong : assay::Ink::Plain};
    }
    return picture;
}
