#include "harness/cases/format_inference.hpp"

#include <functional>
#include <map>
#include <set>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::input_format {
namespace {

constexpr std::size_t fewestInputs = 3, mostRows = 12, mostColumns = 12;

using WordLines = std::vector<Strings>;
/// What stands in one place of the format: for each input, its words there.
using Column = std::vector<Strings>;
using Numbers = std::vector<std::vector<std::int64_t>>;

struct NoFormat {};

WordLines wordLinesOf(const std::string& text) {
    WordLines lines;
    for (const std::string& line : linesOf(text)) {
        std::erase(lines.emplace_back(split(replaceAll(line, "\t", " "), " ")), "");
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

bool isNumeral(const std::string& word) {
    static const Pattern number(R"(-?(?:0|[1-9]\d{0,11})(?:\.\d{1,6})?)");
    return static_cast<bool>(number.fullMatch(word));
}

std::size_t decimalsOf(const std::string& numeral) {
    return contains(numeral, ".") ? numeral.size() - numeral.find('.') - 1 : 0;
}

// In units of the last of so many decimals.
std::int64_t scaled(const std::string& numeral, std::size_t decimals) {
    return std::stoll(replaceAll(numeral, ".", "") +
                      std::string(decimals - decimalsOf(numeral), '0'));
}

bool isAscending(const Strings& numerals) {
    return std::ranges::is_sorted(numerals, {},
                                  [](const std::string& one) { return scaled(one, 6); });
}

class FormatFinder {
public:
    FormatFinder(const Strings& inputs, Fractions fractions)
        : fractions_(fractions), next_(inputs.size()) {
        for (const std::string& input : inputs) inputs_.push_back(wordLinesOf(input));
    }

    std::string run() && {
        while (!forAll([&](std::size_t input) { return linesLeft(input) == 0; })) {
            if (rows_.size() >= mostRows || !(takeCountedLines() || takeLinesToEnd() || takeLine()))
                throw NoFormat();
        }
        std::string text = join(rows_, "\n") + "\n";
        if (!contains(text, "..") && !contains(text, "word(")) throw NoFormat();
        // Only the names that something refers to are worth showing.
        for (const Scalar& scalar : scalars_) {
            const std::string name = format("@{}@", scalar.name);
            const bool isUsed = text.find(name) != text.rfind(name);
            text = isUsed ? replaceAll(text, name, scalar.name)
                          : replaceAll(text, format("{}=", name), "");
        }
        return text;
    }

private:
    struct Scalar {
        std::string name;
        std::vector<std::int64_t> values;  ///< for each input

        std::string plus(std::int64_t offset) const {
            return offset == 0 ? format("@{}@", name) : format("@{}@{:+}", name, offset);
        }
    };

    bool forAll(const std::function<bool(std::size_t)>& holds) const {
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            if (!holds(input)) return false;
        }
        return true;
    }
    std::size_t linesLeft(std::size_t input) const { return inputs_[input].size() - next_[input]; }
    const Strings& lineOf(std::size_t input, std::size_t ahead = 0) const {
        return inputs_[input][next_[input] + ahead];
    }

    const Scalar* scalarThat(const std::function<bool(std::size_t, std::int64_t)>& fits) const {
        for (const Scalar& scalar : scalars_) {
            if (forAll([&](std::size_t input) { return fits(input, scalar.values[input]); }))
                return &scalar;
        }
        return nullptr;
    }

    std::string describeWords(const Column& column, const Strings& words, bool isRepeated) const {
        static const Pattern plain("[A-Za-z]+");
        const std::set<std::string> different(words.begin(), words.end());
        if (different.size() == 1 && words[0].find_first_of("\"@") == std::string::npos)
            return format("\"{}\"", words[0]);
        std::set<char> letters;
        std::set<std::size_t> lengths;
        for (const std::string& word : words) {
            if (!plain.fullMatch(word)) throw NoFormat();
            letters.insert(word.begin(), word.end());
            lengths.insert(word.size());
        }
        const Scalar* length = scalarThat([&](std::size_t input, std::int64_t value) {
            return std::ranges::all_of(
                column[input], [&](const std::string& word) { return std::ssize(word) == value; });
        });
        // Words that recur are keywords. In a list they may be commands, whose order has rules.
        if (length == nullptr && (2 * different.size() <= words.size() || *lengths.rbegin() == 1)) {
            if (isRepeated || different.size() > mostColumns) throw NoFormat();
            return join({different.begin(), different.end()}, "|");
        }
        // A number beside a word may be a place in it.
        if (length == nullptr && !scalars_.empty() && !isRepeated) throw NoFormat();
        return format("word({}, {})",
                      length != nullptr ? length->plus(0)
                                        : format("{}..{}", *lengths.begin(), *lengths.rbegin()),
                      std::string(letters.begin(), letters.end()));
    }

    // `sign` is 1 for the upper end, and -1 for the lower.
    std::string boundOf(const Numbers& numbers, std::int64_t extreme, int sign) {
        Strings terms = {std::to_string(extreme)};
        for (const Scalar& scalar : scalars_) {
            const auto staysWithin = [&](std::int64_t gap) {
                return forAll([&](std::size_t input) {
                    return std::ranges::all_of(numbers[input], [&](std::int64_t number) {
                        return sign * (scalar.values[input] - number) >= gap;
                    });
                });
            };
            const std::int64_t gap = staysWithin(1) ? 1 : 0;
            if (staysWithin(0) && !forAll([&](std::size_t input) {
                    return sign * (scalar.values[input] - extreme) >= gap;
                }))
                terms.push_back(scalar.plus(-sign * gap));
        }
        if (terms.size() == 1) return terms[0];
        ++boundsByName_;
        return format("{}({})", sign > 0 ? "min" : "max", join(terms, ","));
    }

    static void refuseHiddenRule(const std::set<std::int64_t>& values) {
        const auto all = [&](const auto& holds) { return std::ranges::all_of(values, holds); };
        const std::int64_t first = *values.begin();
        const auto isBinaryNumeral = [](std::int64_t value) {
            return std::to_string(value).find_first_not_of("01") == std::string::npos;
        };
        if ((values.size() >= 4 &&
             all([&](std::int64_t value) { return (value - first) % 2 == 0; })) ||
            (values.size() >= 3 && all(isBinaryNumeral)))
            throw NoFormat();
    }

    enum class Place { Single, InList, InRepeatedLine };

    std::string describe(const Column& column, Place place) {
        Strings words;
        for (const Strings& own : column) append(words, own);
        if (words.empty()) throw NoFormat();
        if (!std::ranges::all_of(words, isNumeral))
            return describeWords(column, words, place != Place::Single);
        std::size_t decimals = 0;
        for (const std::string& word : words) decimals = std::max(decimals, decimalsOf(word));
        const auto [least, most] = std::ranges::minmax(
            words, {}, [&](const std::string& word) { return scaled(word, decimals); });
        if (least == most) return least;
        if (decimals > 0) {
            if (fractions_ == Fractions::Refused) throw NoFormat();
            const auto padded = [&](const std::string& word) {
                return word + (contains(word, ".") ? "" : ".") +
                       std::string(decimals - decimalsOf(word), '0');
            };
            return padded(least) + ".." + padded(most);
        }
        Numbers numbers;
        std::set<std::int64_t> values;
        for (const Strings& own : column) {
            numbers.emplace_back();
            for (const std::string& word : own)
                values.insert(numbers.back().emplace_back(scaled(word, 0)));
        }
        refuseHiddenRule(values);
        std::string range = boundOf(numbers, *values.begin(), -1);
        range += ".." + boundOf(numbers, *values.rbegin(), 1);
        if (place != Place::Single) return range;
        static constexpr std::string_view names = "nmkpqrstuvab";
        if (scalars_.size() == names.size()) throw NoFormat();
        Scalar& scalar = scalars_.emplace_back(Scalar{std::string(1, names[scalars_.size()]), {}});
        for (const auto& own : numbers) scalar.values.push_back(own[0]);
        return scalar.plus(0) + "=" + range;
    }

    // " sorted", " distinct", both or neither.
    static std::string orderOf(const Column& lists) {
        double pairs = 0;
        std::set<std::int64_t> values;
        bool ascends = true, descends = true, isDistinct = true, isLong = false;
        for (const Strings& list : lists) {
            if (!std::ranges::all_of(list, isNumeral)) return "";
            for (const std::string& word : list) values.insert(scaled(word, 6) / 1'000'000);
            ascends = ascends && isAscending(list);
            descends = descends && isAscending({list.rbegin(), list.rend()});
            isDistinct = isDistinct && std::set(list.begin(), list.end()).size() == list.size();
            isLong = isLong || list.size() >= 3;
            pairs += static_cast<double>(list.size() * (list.size() - 1)) / 2;
        }
        if (!isLong || values.size() < 2) return "";
        if (descends && !ascends) throw NoFormat();
        // Among few values from a wide range, a lack of repeats shows nothing.
        const bool avoidsRepeats =
            isDistinct && 2 * pairs >= static_cast<double>(*values.rbegin() - *values.begin());
        return std::string(ascends ? " sorted" : "") + (avoidsRepeats ? " distinct" : "");
    }

    // Of the next `counts` lines of each input, from word `first` on, and up to `width` words.
    Column columnOf(const std::vector<std::int64_t>& counts, std::size_t first,
                    std::size_t width) const {
        Column column(inputs_.size());
        for (std::size_t input = 0; input < column.size(); ++input) {
            for (std::int64_t ahead = 0; ahead < counts[input]; ++ahead) {
                const Strings& line = lineOf(input, ahead);
                for (std::size_t at = first; at < line.size() && at - first < width; ++at)
                    column[input].push_back(line[at]);
            }
        }
        return column;
    }

    void advance(const std::vector<std::int64_t>& counts) {
        for (std::size_t input = 0; input < next_.size(); ++input) next_[input] += counts[input];
    }

    bool takeLine() {
        if (!forAll([&](std::size_t input) { return linesLeft(input) > 0; })) return false;
        const std::vector<std::int64_t> one(inputs_.size(), 1);
        Strings fields;
        for (std::size_t at = 0;
             !forAll([&](std::size_t input) { return lineOf(input).size() == at; }); ++at) {
            const auto wordsLeft = [&](std::size_t input) {
                return std::ssize(lineOf(input)) - static_cast<std::int64_t>(at);
            };
            if (const Scalar* count = scalarThat([&](std::size_t input, std::int64_t value) {
                    return wordsLeft(input) == value;
                })) {
                const Column lists = columnOf(one, at, SIZE_MAX);
                fields.push_back(format("{} x {}{}", describe(lists, Place::InList), count->plus(0),
                                        orderOf(lists)));
                break;
            }
            if (at == mostColumns ||
                !forAll([&](std::size_t input) { return wordsLeft(input) > 0; }))
                return false;
            fields.push_back(describe(columnOf(one, at, 1), Place::Single));
        }
        rows_.push_back(fields.empty() ? "\"\"" : join(fields, " "));
        advance(one);
        return true;
    }

    bool isSymmetric(std::size_t input, std::size_t size) const {
        for (std::size_t row = 0; row < size; ++row) {
            for (std::size_t column = 0; column < row; ++column) {
                if (lineOf(input, row).size() != size ||
                    lineOf(input, row)[column] != lineOf(input, column)[row])
                    return false;
            }
        }
        return true;
    }

    bool takeRepeated(const std::vector<std::int64_t>& counts, const std::string& times) {
        const auto haveWidth = [&](std::size_t input, std::int64_t width) {
            if (counts[input] < 0 || counts[input] > static_cast<std::int64_t>(linesLeft(input)))
                return false;
            for (std::int64_t ahead = 0; ahead < counts[input]; ++ahead) {
                if (std::ssize(lineOf(input, ahead)) != width) return false;
            }
            return true;
        };
        Strings fields;
        if (const Scalar* width = scalarThat(haveWidth)) {
            const Column cells = columnOf(counts, 0, SIZE_MAX);
            if (forAll([&](std::size_t input) { return isSymmetric(input, counts[input]); }))
                throw NoFormat();
            fields = {format("{} x {}", describe(cells, Place::InRepeatedLine), width->plus(0))};
        }
        for (std::int64_t width = 1;
             fields.empty() && width <= static_cast<std::int64_t>(mostColumns); ++width) {
            if (!forAll([&](std::size_t input) { return haveWidth(input, width); })) continue;
            const int boundsBefore = boundsByName_;
            for (std::int64_t at = 0; at < width; ++at) {
                const Column column = columnOf(counts, at, 1);
                if (!orderOf(column).empty()) throw NoFormat();
                fields.push_back(describe(column, Place::InRepeatedLine));
            }
            // Such lines may be a graph's edges or intervals, which have rules of their own.
            const Column firsts = columnOf(counts, 0, 1), seconds = columnOf(counts, 1, 1);
            const auto isOrdered = [&](std::size_t input) {
                return std::ranges::equal(
                    firsts[input], seconds[input], [](const auto& one, const auto& other) {
                        return isNumeral(one) && isNumeral(other) && isAscending({one, other});
                    });
            };
            // A number before a word may be its length.
            const auto measuresWord = [&](std::size_t input) {
                return std::ranges::equal(
                    firsts[input], seconds[input], [](const auto& one, const auto& other) {
                        return !isNumeral(other) && parseInteger(one) == std::ssize(other);
                    });
            };
            if (width > 1 && (boundsByName_ > boundsBefore || forAll(isOrdered) ||
                              !forAll([&](std::size_t input) {
                                  return firsts[input].empty() || !measuresWord(input);
                              })))
                throw NoFormat();
        }
        if (fields.empty()) return false;
        rows_.push_back(format("repeat {}\n  {}", times, join(fields, " ")));
        advance(counts);
        return true;
    }

    bool takeCountedLines() {
        for (const Scalar& scalar : std::vector(scalars_)) {
            if (takeRepeated(scalar.values, scalar.plus(0))) return true;
        }
        return false;
    }

    // Up to a sentinel, or to the end of the input, once no earlier number can be their count.
    bool takeLinesToEnd() {
        if (forAll([&](std::size_t input) { return linesLeft(input) == linesLeft(0); }) ||
            !forAll([&](std::size_t input) { return linesLeft(input) > 0; }) || !scalars_.empty())
            return false;
        const Strings& last = inputs_[0].back();
        const bool hasSentinel =
            forAll([&](std::size_t input) { return inputs_[input].back() == last; });
        const auto startsWithCount = [&](std::size_t input) {
            return std::ranges::any_of(lineOf(input), [&](const std::string& word) {
                const std::int64_t beyond =
                    static_cast<std::int64_t>(linesLeft(input)) - parseInteger(word).value_or(-9);
                return beyond >= 1 && beyond <= 3;
            });
        };
        if (forAll(startsWithCount) || !hasSentinel || contains(join(last, ""), "@")) return false;
        std::vector<std::int64_t> counts;
        counts.reserve(inputs_.size());
        for (std::size_t input = 0; input < inputs_.size(); ++input)
            counts.push_back(static_cast<std::int64_t>(linesLeft(input)) - 1);
        const auto [fewest, most] = std::ranges::minmax(counts);
        if (!takeRepeated(counts, format("{}..{} until {}", fewest, most, join(last, " "))))
            return false;
        advance(std::vector<std::int64_t>(inputs_.size(), 1));
        return true;
    }

    Fractions fractions_;
    std::vector<WordLines> inputs_;
    std::vector<std::size_t> next_;
    std::vector<Scalar> scalars_;
    Strings rows_;
    int boundsByName_ = 0;
};

// Such a table may have rules of its own, as a graph's edges or its matrix do.
bool isInSpecialTable(const WordLines& lines, std::size_t row) {
    const std::size_t width = lines[row].size();
    std::size_t first = row, end = row + 1;
    while (first > 0 && lines[first - 1].size() == width) --first;
    while (end < lines.size() && lines[end].size() == width) ++end;
    if (end - first == 1) return false;
    if (width < 3) return true;
    if (end - first < width) return false;
    first = end - width;
    bool isSymmetric = true, hasEmptyDiagonal = true;
    for (std::size_t one = 0; one < width; ++one) {
        hasEmptyDiagonal = hasEmptyDiagonal && lines[first + one][one] == "0";
        for (std::size_t other = 0; other < one; ++other)
            isSymmetric = isSymmetric && lines[first + one][other] == lines[first + other][one];
    }
    return isSymmetric || hasEmptyDiagonal;
}

WordLines withNumbersVaried(const WordLines& lines, std::size_t row) {
    const Strings& words = lines[row];
    // The first of several lines is likely to have counts, and so is the first of many numbers.
    if ((row == 0 && lines.size() > 1) || words.size() < 2 ||
        !std::ranges::all_of(words, isNumeral) || isInSpecialTable(lines, row))
        return {};
    const bool hasCount = parseInteger(words[0]) == std::ssize(words) - 1;
    WordLines varied;
    for (std::size_t at = hasCount ? 1 : 0; at + 1 < words.size(); ++at) {
        varied.emplace_back(words)[at + 1] = words[at];
        if (isAscending(words)) continue;
        Strings& swapped = varied.emplace_back(words);
        std::swap(swapped[at], swapped[at + 1]);
    }
    return varied;
}

// Each has the word's length, and only letters of its own.
Strings withLettersVaried(const std::string& word) {
    static const Pattern plain("[a-z]{3,}|[A-Z]{3,}");
    if (!plain.fullMatch(word)) return {};
    const std::size_t last = word.size() - 1;
    return {{word.rbegin(), word.rend()},
            word.substr(1) + word[0],
            word[last] + word.substr(0, last),
            word[1] + word.substr(1),
            word.substr(0, last) + word[0]};
}

}  // namespace

std::string infer(const Strings& inputs, Fractions fractions) {
    constexpr std::size_t longestExample = 64 << 10;
    if (std::set(inputs.begin(), inputs.end()).size() < fewestInputs ||
        std::ranges::any_of(inputs,
                            [](const std::string& input) { return input.size() > longestExample; }))
        return "";
    try {
        return FormatFinder(inputs, fractions).run();
    } catch (const NoFormat&) {
        return "";
    }
}

Strings vary(const Strings& inputs, std::size_t count) {
    constexpr std::size_t longestVaried = 400;
    std::map<std::string, std::set<std::string>> inputsWith;
    for (const std::string& input : inputs) {
        for (const Strings& words :
             input.size() <= longestVaried ? wordLinesOf(input) : WordLines()) {
            for (const std::string& word : words) inputsWith[word].insert(input);
        }
    }
    Strings all;
    for (const std::string& input : inputs) {
        const WordLines lines = input.size() <= longestVaried ? wordLinesOf(input) : WordLines();
        for (std::size_t row = 0; row < lines.size(); ++row) {
            const auto offer = [&](const Strings& changed) {
                Strings text;
                for (const Strings& line : lines) text.push_back(join(line, " "));
                text[row] = join(changed, " ");
                if (changed != lines[row]) addOnce(all, join(text, "\n") + "\n");
            };
            for (const Strings& changed : withNumbersVaried(lines, row)) offer(changed);
            for (std::size_t at = 0; at < lines[row].size(); ++at) {
                Strings changed = lines[row];
                // A word that recurs may be a keyword.
                if (inputsWith[changed[at]].size() > 1) continue;
                for (const std::string& word : withLettersVaried(lines[row][at])) {
                    changed[at] = word;
                    offer(changed);
                }
            }
        }
        if (all.size() > 20 * count) break;
    }
    Strings spread;
    for (std::size_t index = 0; index < std::min(count, all.size()); ++index)
        spread.push_back(all[index * all.size() / std::min(count, all.size())]);
    return spread;
}

}  // namespace assay::input_format
