// The functions of assay/any_input.hpp.

#include "assay/any_input.hpp"

#include "checker/session.hpp"

namespace assay::any_input {
namespace {

// RapidCheck's size is the one thing that all of a case's values share.
enum class Mood { Tiny, Signed, Natural, Favoured, Extreme };

Mood moodOf(int size) {
    const bool isFirst = size % 5 < 2;
    switch (Session::current().inputHints().range) {
        case Range::Small:
            return Mood::Tiny;
        case Range::Usual:
            return isFirst ? Mood::Natural : Mood::Favoured;
        case Range::Edges:
            return isFirst ? Mood::Extreme : Mood::Signed;
        case Range::Any:
            break;
    }
    return static_cast<Mood>(size % 5);
}

std::int64_t numberIn(rc::Random& random, std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random.next() % (high - low + 1));
}

template <class Range>
auto oneOf(rc::Random& random, const Range& choices) {
    return *(std::begin(choices) + random.next() % std::size(choices));
}

std::int64_t favouredNumber(rc::Random& random, int size) {
    const std::vector<std::int64_t>& numbers = Session::current().inputHints().numbers;
    if (numbers.empty()) return numberIn(random, 0, std::int64_t{size} * size);
    const auto factor = random.next() % 4 == 0 ? numberIn(random, 2, 9) : 1;
    return static_cast<std::int64_t>(oneOf(random, numbers) * static_cast<std::uint64_t>(factor) +
                                     oneOf(random, std::initializer_list<int>{-1, 0, 0, 1}));
}

std::int64_t drawInteger(rc::Random& random, int size, std::int64_t lowest, std::int64_t highest) {
    switch (moodOf(size)) {
        case Mood::Tiny:
            return numberIn(random, 0, 3);
        case Mood::Signed:
            return numberIn(random, -2 - size / 8, 2 + size / 8);
        case Mood::Natural:
            return numberIn(random, 0, 4 + size / 2);
        case Mood::Favoured:
            return favouredNumber(random, size);
        case Mood::Extreme:
            break;
    }
    // Half of the numbers are small, as an extreme argument is often valid only beside a small one.
    if (random.next() % 2 == 0) return numberIn(random, -2, 2);
    return oneOf(random, std::initializer_list<std::int64_t>{lowest, lowest + 1, highest - 1,
                                                             highest, highest / 2 + 1,
                                                             numberIn(random, -100'000, 100'000)});
}

// A character's neighbours show a slip in a comparison.
std::string favouredLetters() {
    std::string letters;
    for (const std::string& text : Session::current().inputHints().texts) {
        letters += text + text;
        if (text.size() == 1 && text[0] > ' ' && text[0] < '~')
            letters += {static_cast<char>(text[0] - 1), static_cast<char>(text[0] + 1)};
    }
    return letters;
}

std::string alphabetFor(int size) {
    const std::string favoured = favouredLetters();
    switch (moodOf(size)) {
        case Mood::Tiny:
            return "ab";
        case Mood::Signed:
            return "aabe z";
        case Mood::Natural:
            return favoured.empty() ? "abcdefghijklmnopqrstuvwxyz" : favoured;
        case Mood::Favoured:
            return favoured + favoured + "az 019AZ";
        case Mood::Extreme:
            break;
    }
    return "aeizAEIZ059 .,-!@[`{/:";
}

}  // namespace

void favour(const std::vector<std::int64_t>& numbers, const std::vector<std::string>& texts,
            const std::vector<double>& decimals) {
    Session::current().inputHints().decimals = decimals;
    Session::current().inputHints().numbers = numbers;
    Session::current().inputHints().texts = texts;
}

void keepTo(Range range) { Session::current().inputHints().range = range; }

std::size_t detail::lengthFor(rc::Random random, int size) {
    return random.next() % (random.next() % 3 == 0 ? 4 : 3 + size / 7);
}

rc::Gen<std::int64_t> detail::anyInteger(std::int64_t lowest, std::int64_t highest) {
    return [=](rc::Random random, int size) {
        const std::int64_t drawn = drawInteger(random, size, lowest, highest);
        return rc::shrinkable::shrinkRecur(std::clamp(drawn, lowest, highest),
                                           &rc::shrink::integral<std::int64_t>);
    };
}

// Quarters are exact, so that a right answer that adds in another order gets the same sum.
rc::Gen<double> detail::anyFloating(Precision precision) {
    constexpr std::int64_t largest = 1'000'000;
    const rc::Gen<double> quarters = rc::gen::apply(
        [](std::int64_t whole, int count) {
            return static_cast<double>(whole) + (count < 4 ? 0 : (count - 3) / 4.0);
        },
        anyInteger(-largest, largest), program_input::between(0, 6));
    return [=](rc::Random random, int size) {
        const std::vector<double>& decimals = Session::current().inputHints().decimals;
        if (decimals.empty() || moodOf(size) != Mood::Favoured) return quarters(random, size);
        rc::Random dice = random.split();
        if (dice.next() % 4 == 0) return quarters(random, size);
        // A `float` never gets the threshold itself: it would compare differently with 0.1f and
        // with 0.1, and a right answer may have either.
        const double step = oneOf(dice, std::initializer_list<double>{
                                            -0.01, 0.01, precision == Precision::Double ? 0 : 0.1});
        return rc::shrinkable::just(oneOf(dice, decimals) + step);
    };
}

rc::Gen<char> detail::anyCharacter() {
    return [](rc::Random random, int size) {
        return rc::shrinkable::shrinkRecur(oneOf(random, alphabetFor(size)), [](char now) {
            return now == 'a' ? rc::Seq<char>() : rc::seq::just('a');
        });
    };
}

rc::Gen<std::string> detail::anyText() {
    return [](rc::Random random, int size) {
        const auto whole = [](const std::vector<char>& letters) {
            return std::string(letters.begin(), letters.end());
        };
        const std::vector<std::string>& texts = Session::current().inputHints().texts;
        rc::Random dice = random.split();
        if (!texts.empty() && moodOf(size) == Mood::Favoured && dice.next() % 3 == 0)
            return rc::shrinkable::just(oneOf(dice, texts));
        std::vector<rc::Shrinkable<char>> letters;
        for (std::size_t left = lengthFor(random.split(), size); left > 0; --left)
            letters.push_back(anyCharacter()(random.split(), size));
        // Mirrored text is a palindrome, and is full of repeats.
        if (size % 4 == 0) {
            const std::vector<rc::Shrinkable<char>> half = letters;
            letters.insert(letters.end(), half.rbegin(), half.rend());
        }
        return rc::shrinkable::map(program_input::detail::listFrom(std::move(letters), 0), whole);
    };
}

rc::Gen<std::string> detail::anyInput() {
    return rc::gen::oneOf(rc::gen::map(any<std::vector<std::vector<int>>>(),
                                       [](const auto& rows) { return program_input::lines(rows); }),
                          rc::gen::map(any<Strings>(), [](const Strings& rows) {
                              return program_input::lines(rows);
                          }));
}

}  // namespace assay::any_input
