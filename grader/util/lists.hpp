#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <vector>

namespace assay {

template <class Range, class Value>
bool has(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
    return has(choices, text);
}

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

template <class T, class Value>
void addOnce(std::vector<T>& list, const Value& value) {
    if (!has(list, value)) list.emplace_back(value);
}

/// The first element whose `field` equals `value`, or null.
template <class Range, class Field, class Value>
auto* findBy(Range& range, Field field, const Value& value) {
    const auto found = std::find_if(range.begin(), range.end(),
                                    [&](const auto& element) { return element.*field == value; });
    return found == range.end() ? nullptr : &*found;
}

}  // namespace assay
