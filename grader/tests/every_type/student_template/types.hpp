#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

enum class Colour { Red, Green };

struct Item {
    std::string name;
    Colour colour;
    std::optional<int> count;
};

double mean(const std::vector<double>& values);
std::map<Colour, std::set<std::string>> regroup(const std::vector<Item>& items);
std::tuple<char, int, bool> turn(std::pair<int, char> pair, std::array<bool, 2> flags);
void sortInPlace(std::vector<int>& values);
void greet(std::string_view name);
long long twice(int value) noexcept;
