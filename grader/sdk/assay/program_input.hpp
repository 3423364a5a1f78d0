#pragma once

/// A program's input in two steps: generate values, which shrink, and then write them as text.
/// A count that is written from the values stays right however they shrink.

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace assay::program_input {
namespace detail {

// Halves, then quarters and so on. RapidCheck tries every run, which is too many for a long list.
template <class T>
rc::Seq<std::vector<T>> shorterLists(const std::vector<T>& list, std::size_t fewest) {
    std::vector<std::pair<std::size_t, std::size_t>> cuts;
    for (std::size_t size = list.size() - fewest; size > 0; size /= 2) {
        for (std::size_t from = 0; from < list.size(); from += size)
            cuts.emplace_back(from, std::min(from + size, list.size()));
    }
    return rc::seq::map(rc::seq::fromContainer(std::move(cuts)), [list](const auto& cut) {
        std::vector<T> rest = list;
        rest.erase(rest.begin() + cut.first, rest.begin() + cut.second);
        return rest;
    });
}

/// A list that shrinks by losing parts, down to `fewest`, and then by shrinking each.
template <class T>
rc::Shrinkable<std::vector<T>> listFrom(std::vector<rc::Shrinkable<T>> all, std::size_t fewest) {
    using Parts = std::vector<rc::Shrinkable<T>>;
    const auto smaller = [fewest](const Parts& parts) {
        return rc::seq::concat(
            shorterLists(parts, fewest),
            rc::shrink::eachElement(parts, [](const auto& part) { return part.shrinks(); }));
    };
    return rc::shrinkable::map(rc::shrinkable::shrinkRecur(std::move(all), smaller),
                               [](const Parts& kept) {
                                   std::vector<T> values;
                                   for (const auto& part : kept) values.push_back(part.value());
                                   return values;
                               });
}

template <class T>
rc::Shrinkable<std::vector<T>> listWithLength(std::size_t length, std::size_t fewest,
                                              const rc::Gen<T>& element, rc::Random random,
                                              int size) {
    std::vector<rc::Shrinkable<T>> parts;
    while (parts.size() < length) parts.push_back(element(random.split(), size));
    return listFrom(std::move(parts), fewest);
}

template <class T>
void write(std::ostream& out, const T& value) {
    if constexpr (!std::is_convertible_v<T, std::string_view> && requires { value.begin(); }) {
        const char* gap = "";
        for (const auto& part : value) write(out << std::exchange(gap, " "), part);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        const char* gap = "";
        std::apply(
            [&](const auto&... parts) { (write(out << std::exchange(gap, " "), parts), ...); },
            value);
    } else {
        out << value;
    }
}

}  // namespace detail

/// An integer from `low` to `high`, both included. The ends and the values nearest to 0 are likely,
/// and so are ties: all the values of one case favour the same few. It shrinks towards 0.
template <class T>
rc::Gen<T> between(T low, std::type_identity_t<T> high) {
    if (low > high) throw std::invalid_argument("between(low, high) needs low <= high");
    return [=](rc::Random random, int size) {
        const std::uint64_t span = static_cast<std::uint64_t>(high) - low + 1;
        const std::uint64_t edge = random.next() % 16, any = random.next();
        const auto within = [&](std::uint64_t number) {
            return static_cast<T>(low + (span == 0 ? number : number % span));
        };
        // The size is all that the generators of a case share.
        const std::uint64_t favoured = rc::Random(2 * size + any % 2).next();
        const std::uint64_t nearZero =
            static_cast<std::uint64_t>(std::clamp<T>(0, low, high)) - low;
        const T value = edge == 0   ? low
                        : edge == 1 ? high
                        : edge < 4
                            ? within(nearZero - std::min<std::uint64_t>(nearZero, 2) + any % 5)
                        : edge < (size % 2 == 0 ? 7U : 14U) ? within(favoured)
                                                            : within(any);
        return rc::shrinkable::shrinkRecur(value, [simplest = std::clamp<T>(0, low, high)](T now) {
            return rc::shrink::towards(now, simplest);
        });
    };
}

/// From `fewest` to `most` values. Lists grow as a property goes on, up to `most` in its last case.
template <class T>
rc::Gen<std::vector<T>> listOf(std::size_t fewest, std::size_t most, const rc::Gen<T>& element) {
    if (fewest > most) throw std::invalid_argument("listOf(fewest, most) needs fewest <= most");
    return [=](rc::Random random, int size) {
        // Geometrically, as mistakes such as a maximum that starts at 0 show only in short lists.
        const double choices = static_cast<double>(most - fewest + 1);
        const auto count =
            fewest - 1 + static_cast<std::size_t>(std::pow(choices, std::min(size, 100) / 100.0));
        return detail::listWithLength(count, fewest, element, random, size);
    };
}

/// From 1 to `most` lower-case letters.
inline rc::Gen<std::string> wordOf(std::size_t most) {
    return rc::gen::map(listOf(1, most, between<int>('a', 'z')), [](const std::vector<int>& codes) {
        return std::string(codes.begin(), codes.end());
    });
}

/// From 1 to `mostRows` rows, all of one length from 1 to `mostColumns`.
template <class T>
rc::Gen<std::vector<std::vector<T>>> gridOf(std::size_t mostRows, std::size_t mostColumns,
                                            const rc::Gen<T>& cell) {
    const auto rows = listOf(1, mostRows, listOf(mostColumns, mostColumns, cell));
    return rc::gen::apply(
        [](std::size_t columns, std::vector<std::vector<T>> grid) {
            for (std::vector<T>& row : grid) row.resize(columns);
            return grid;
        },
        between<std::size_t>(1, mostColumns), rows);
}

/// "1 2 3\n". Containers, pairs and tuples are written out with spaces too.
template <class... Values>
std::string line(const Values&... values) {
    std::ostringstream out;
    out.precision(15);
    detail::write(out, std::tie(values...));
    return out.str() + "\n";
}

/// A line for each value.
template <class Values>
std::string lines(const Values& values) {
    std::string text;
    for (const auto& value : values) text += line(value);
    return text;
}

/// "3\n7 8 9\n"
template <class Values>
std::string counted(const Values& values) {
    return line(values.size()) + line(values);
}

/// "2\nann 7\nbob 8\n"
template <class Values>
std::string countedLines(const Values& values) {
    return line(values.size()) + lines(values);
}

/// "7\n8\n-1\n"
template <class Values, class Sentinel>
std::string endedBy(const Values& values, const Sentinel& sentinel) {
    return lines(values) + line(sentinel);
}

/// The numbers of rows and columns, and then the rows: "2 3\n1 2 3\n4 5 6\n".
template <class Rows>
std::string sizedGrid(const Rows& rows) {
    return line(rows.size(), rows.empty() ? 0 : rows.front().size()) + lines(rows);
}

}  // namespace assay::program_input
