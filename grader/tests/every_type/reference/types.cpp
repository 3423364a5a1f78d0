#include "types.hpp"

#include <algorithm>
#include <iostream>
#include <numeric>

double mean(const std::vector<double>& values) {
    if (values.empty()) throw std::invalid_argument("no values");
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::map<Colour, std::set<std::string>> regroup(const std::vector<Item>& items) {
    std::map<Colour, std::set<std::string>> groups;
    for (const Item& item : items) groups[item.colour].insert(item.name);
    return groups;
}

std::tuple<char, int, bool> turn(std::pair<int, char> pair, std::array<bool, 2> flags) {
    return {pair.second, pair.first, flags[0] != flags[1]};
}

void sortInPlace(std::vector<int>& values) { std::sort(values.begin(), values.end()); }

void greet(std::string_view name) {
    std::cerr << "not part of the answer\n";
    std::cout << "Hello, " << name << '\n';
}

long long twice(int value) noexcept { return 2LL * value; }
