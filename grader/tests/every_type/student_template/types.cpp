#include "types.hpp"

double mean(const std::vector<double>& values) { return 0; }
std::map<Colour, std::set<std::string>> regroup(const std::vector<Item>& items) { return {}; }
std::tuple<char, int, bool> turn(std::pair<int, char> pair, std::array<bool, 2> flags) {
    return {};
}
void sortInPlace(std::vector<int>& values) {}
void greet(std::string_view name) {}
long long twice(int value) noexcept { return 0; }
