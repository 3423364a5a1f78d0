#include "harness/cases/input_generator.hpp"

#include <array>
#include <bit>
#include <map>
#include <random>
#include <set>

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::input_format {
namespace {

using Draws = std::vector<std::int64_t>;

constexpr std::size_t longestInput = 1 << 20;
constexpr std::size_t noDraw = SIZE_MAX;

/// The draws so far lead to no input, as a range is empty or the text is too long.
struct DeadEnd {};

struct Interval {
    std::int64_t low = 0, high = 0;

    bool holds(std::int64_t value) const { return low <= value && value <= high; }
    std::int64_t nearest(std::int64_t value) const { return std::clamp(value, low, high); }
};

enum class Role { Value, Letter, Size };
using Chooser = std::function<std::int64_t(Interval, Role)>;

/// The standard's distributions differ between libraries, so only its engine is used.
class RandomChooser {
public:
    /// `growth` is from 0 to 100, and sets how long lists may be.
    RandomChooser(std::mt19937_64& engine, int growth)
        : engine_(engine), growth_(growth), tiesInTen_(std::array{0, 3, 3, 6}[engine() % 4]) {}

    std::int64_t operator()(Interval range, Role role) {
        if (role == Role::Size) return sizeIn(range);
        Draws& earlier = earlier_[role];
        return earlier.emplace_back(valueIn(range, earlier));
    }

private:
    std::int64_t anyIn(Interval range) {
        const auto span = static_cast<std::uint64_t>(range.high - range.low) + 1;
        return range.low + static_cast<std::int64_t>(engine_() % span);
    }

    // Geometrically, as many mistakes show only in short lists.
    std::int64_t sizeIn(Interval range) {
        if (growth_ == 100) return range.high;
        const int bits = std::bit_width(static_cast<std::uint64_t>(range.high - range.low));
        const std::int64_t reach = std::int64_t{2} << (bits * growth_ / 100);
        return anyIn({range.low, std::min(range.high, range.low + reach)});
    }

    std::int64_t valueIn(Interval range, const Draws& earlier) {
        if (!earlier.empty() && engine_() % 10 < tiesInTen_) {
            const std::size_t back = engine_() % 2 == 0 ? 0 : engine_() % earlier.size();
            const std::int64_t offset = engine_() % 5 == 0 ? anyIn({-1, 1}) : 0;
            const std::int64_t value = earlier[earlier.size() - 1 - back] + offset;
            if (range.holds(value)) return value;
        }
        switch (engine_() % 10) {
            case 0:
                return range.low;
            case 1:
                return range.high;
            case 2:
            case 3:
                return anyIn(
                    {range.nearest(range.nearest(0) - 3), range.nearest(range.nearest(0) + 3)});
            default:
                return anyIn(range);
        }
    }

    std::mt19937_64& engine_;
    int growth_;
    unsigned tiesInTen_;
    std::map<Role, Draws> earlier_;
};

/// The draws that made one element of a list, and the one that said how many there are.
struct Element {
    std::size_t countDraw, index, begin, end;
};

class InputWriter {
public:
    explicit InputWriter(Chooser choose, Decimals decimals = Decimals::Any)
        : choose_(std::move(choose)), decimals_(decimals) {}

    /// False at a dead end.
    bool write(const Format& format) {
        try {
            result.text = textOf(format);
            return true;
        } catch (const DeadEnd&) {
            return false;
        }
    }

    Generated result;
    std::vector<Interval> ranges;  ///< of each draw
    std::vector<Element> elements;

private:
    struct Drawn {
        std::int64_t value;
        std::size_t draw;
    };

    Drawn draw(Interval range, Role role) {
        if (range.low > range.high || ranges.size() > longestInput) throw DeadEnd();
        ranges.push_back(range);
        return {result.draws.emplace_back(choose_(range, role)), ranges.size() - 1};
    }

    Interval intervalOf(const Range& range) const {
        const auto valueOf = [&](const Term& term) {
            return term.number + (term.name.empty() ? 0 : named_.at(term.name).value);
        };
        Interval interval{INT64_MIN, INT64_MAX};
        for (const Term& term : range.low) interval.low = std::max(interval.low, valueOf(term));
        for (const Term& term : range.high) interval.high = std::min(interval.high, valueOf(term));
        return interval;
    }

    Drawn countIn(const Range& range) {
        const Interval interval = intervalOf(range);
        if (interval.high < 0 || interval.low > static_cast<std::int64_t>(longestInput))
            throw DeadEnd();
        const Term &low = range.low[0], &high = range.high[0];
        if (range.low.size() + range.high.size() > 2 || low.name != high.name ||
            low.number != high.number)
            return draw({std::max<std::int64_t>(interval.low, 0), interval.high}, Role::Size);
        return {interval.low, low.name.empty() ? noDraw : named_.at(low.name).draw};
    }

    // `make` says whether what it made will do. If not, it is drawn again.
    void repeat(const Range& times, const std::function<bool()>& make) {
        constexpr int mostRedraws = 60;
        const Drawn count = countIn(times);
        for (std::size_t index = 0; index < static_cast<std::size_t>(count.value); ++index) {
            const std::size_t begin = ranges.size(), inner = elements.size();
            for (int redraws = 0; !make(); ++redraws) {
                if (redraws == mostRedraws) throw DeadEnd();
                ranges.resize(begin);
                result.draws.resize(begin);
                elements.resize(inner);
            }
            if (++pieces_ > longestInput) throw DeadEnd();
            if (count.draw != noDraw) elements.push_back({count.draw, index, begin, ranges.size()});
        }
    }

    static std::string spelled(std::int64_t value, int decimals) {
        std::string digits = format("{:0{}}", std::abs(value), decimals + 1);
        if (decimals > 0) digits.insert(digits.size() - decimals, ".");
        return (value < 0 ? "-" : "") + digits;
    }

    // A random value of the field: its key for sorting, and its text.
    std::pair<std::int64_t, std::string> valueOf(const Field& field) {
        const auto pick = [&](const auto& choices) {
            return choices[draw({0, std::ssize(choices) - 1}, Role::Letter).value];
        };
        if (field.kind == Field::Kind::Choice) return {0, pick(field.choices)};
        if (field.kind == Field::Kind::Word) {
            std::string word;
            repeat(field.range, [&] {
                word += pick(field.letters);
                return true;
            });
            return {0, word};
        }
        const Interval range = intervalOf(field.range);
        Drawn drawn = draw(range, field.isSize ? Role::Size : Role::Value);
        if (field.decimals > 0 && decimals_ == Decimals::Halves) {
            std::int64_t half = 5;
            for (int place = 1; place < field.decimals; ++place) half *= 10;
            const std::int64_t inner = drawn.value / half * half;
            for (const std::int64_t value : {inner + (drawn.value < 0 ? -half : half), inner}) {
                if (range.holds(value)) drawn.value = value;
            }
        }
        if (!field.name.empty()) named_.insert_or_assign(field.name, drawn);
        return {drawn.value, spelled(drawn.value, field.decimals)};
    }

    Strings wordsOf(const Field& field) {
        if (!field.count) return {valueOf(field).second};
        std::vector<std::pair<std::int64_t, std::string>> values;
        std::set<std::string> seen;
        repeat(*field.count, [&] {
            auto value = valueOf(field);
            if (field.isDistinct && !seen.insert(value.second).second) return false;
            values.push_back(std::move(value));
            return true;
        });
        if (field.isSorted) std::ranges::sort(values);
        Strings words;
        for (auto& [order, word] : values) words.push_back(std::move(word));
        return words;
    }

    std::string textOf(const Format& rows) {
        std::string text;
        for (const Row& row : rows) {
            Strings words;
            for (const Field& field : row.fields) append(words, wordsOf(field));
            if (row.repeated.empty()) {
                text += join(words, " ") + "\n";
                continue;
            }
            repeat(row.times, [&] {
                const std::string lines = textOf(row.repeated);
                const bool endsEarly =
                    !row.sentinel.empty() && (lines.starts_with(row.sentinel + "\n") ||
                                              lines.starts_with(row.sentinel + " "));
                if (!endsEarly) text += lines;
                return !endsEarly;
            });
            if (!row.sentinel.empty()) text += row.sentinel + "\n";
        }
        if (text.size() > longestInput) throw DeadEnd();
        return text;
    }

    Chooser choose_;
    Decimals decimals_;
    std::map<std::string, Drawn> named_;
    std::size_t pieces_ = 0;
};

// A draw that no longer fits its range is moved into it.
InputWriter replayOf(const Draws& draws) {
    return InputWriter([draws, next = std::size_t{0}](Interval range, Role /*role*/) mutable {
        return range.nearest(next < draws.size() ? draws[next++] : 0);
    });
}

class InputShrinker {
public:
    InputShrinker(const Format& format, const Generated& failing,
                  const std::function<Trial(const std::string&)>& attempt)
        : format_(format), attempt_(attempt), best_(replayOf(failing.draws)), tried_{failing.text} {
        best_.write(format);
    }

    Generated run() && {
        while (!hasGivenUp_ && (dropElements() || lowerValues())) {
        }
        return std::move(best_.result);
    }

private:
    static auto bulkOf(const InputWriter& input) {
        double distance = 0;
        for (std::size_t at = 0; at < input.ranges.size(); ++at)
            distance +=
                static_cast<double>(std::abs(input.result.draws[at] - input.ranges[at].nearest(0)));
        return std::pair(input.ranges.size(), distance);
    }

    bool adopt(const Draws& draws) {
        constexpr int mostCandidates = 3000;
        hasGivenUp_ = hasGivenUp_ || ++candidates_ > mostCandidates;
        InputWriter other = replayOf(draws);
        if (hasGivenUp_ || !other.write(format_) || bulkOf(other) >= bulkOf(best_) ||
            !tried_.insert(other.result.text).second)
            return false;
        const Trial trial = attempt_(other.result.text);
        hasGivenUp_ = trial == Trial::GiveUp;
        if (trial == Trial::Fails) best_ = std::move(other);
        return trial == Trial::Fails;
    }

    // The best draws without `length` elements from `first` on, in every list that shares this
    // count.
    Draws without(std::size_t countDraw, std::size_t first, std::size_t length) const {
        Draws draws = best_.result.draws, kept;
        draws[countDraw] -= static_cast<std::int64_t>(length);
        std::vector<bool> isDropped(draws.size());
        for (const Element& one : best_.elements) {
            if (one.countDraw != countDraw || one.index < first || one.index >= first + length)
                continue;
            for (std::size_t at = one.begin; at < one.end; ++at) isDropped[at] = true;
        }
        for (std::size_t at = 0; at < draws.size(); ++at) {
            if (!isDropped[at]) kept.push_back(draws[at]);
        }
        return kept;
    }

    // Halves, then quarters and so on.
    bool dropElements() {
        std::map<std::size_t, std::size_t> lengths;
        for (const Element& one : best_.elements)
            lengths[one.countDraw] = std::max(lengths[one.countDraw], one.index + 1);
        for (const auto& [count, length] : lengths) {
            const auto spare =
                static_cast<std::size_t>(best_.result.draws[count] - best_.ranges[count].low);
            for (std::size_t size = std::min(spare, length); size > 0 && !hasGivenUp_; size /= 2) {
                for (std::size_t first = 0; first + size <= length && !hasGivenUp_; first += size) {
                    if (adopt(without(count, first, size))) return true;
                }
            }
        }
        return false;
    }

    // Equal values move together first, as the failure may need them equal.
    bool lowerValue(std::size_t at) {
        const Draws draws = best_.result.draws;
        for (std::int64_t step = draws[at] - best_.ranges[at].nearest(0); step != 0; step /= 2) {
            Draws alone = draws, together = draws;
            alone[at] -= step;
            std::ranges::replace(together, draws[at], alone[at]);
            if (adopt(together) || adopt(alone)) return true;
        }
        return false;
    }

    bool lowerValues() {
        bool lowered = false;
        for (std::size_t at = 0; at < best_.ranges.size() && !hasGivenUp_; ++at) {
            while (at < best_.ranges.size() && lowerValue(at)) lowered = true;
        }
        return lowered;
    }

    const Format& format_;
    const std::function<Trial(const std::string&)>& attempt_;
    InputWriter best_;
    std::set<std::string> tried_;
    int candidates_ = 0;
    bool hasGivenUp_ = false;
};

}  // namespace

std::vector<Generated> generate(const Format& format, std::uint64_t seed, std::size_t count,
                                Decimals decimals) {
    constexpr int mostTries = 10;
    std::mt19937_64 engine(seed);
    std::vector<Generated> inputs;
    std::set<std::string> seen;
    for (std::size_t index = 0; index < count; ++index) {
        for (int tries = 0; tries < mostTries; ++tries) {
            // If the largest sizes lead nowhere, smaller ones may.
            const int growth = static_cast<int>(100 * (index + 1) / count) - tries;
            InputWriter writer(RandomChooser(engine, std::max(growth, 0)), decimals);
            if (!writer.write(format) || !seen.insert(writer.result.text).second) continue;
            inputs.push_back(std::move(writer.result));
            break;
        }
    }
    std::ranges::stable_sort(inputs, {}, [](const Generated& one) { return one.text.size(); });
    return inputs;
}

Generated shrink(const Format& format, const Generated& failing,
                 const std::function<Trial(const std::string&)>& attempt) {
    return InputShrinker(format, failing, attempt).run();
}

}  // namespace assay::input_format
