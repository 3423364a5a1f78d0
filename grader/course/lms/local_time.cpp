#include "course/lms/local_time.hpp"

#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using Meanings = std::map<std::string, std::set<int>>;

/// The calendar's words in some languages. A word may mean one thing here and another there.
struct CalendarWords {
    Meanings months, shortMonths;  ///< January is 0
    Meanings weekdays;             ///< Sunday is 1
    Meanings halves;               ///< the afternoon is 1

    void learn(const icu::Locale& language) {
        using Symbols = icu::DateFormatSymbols;
        UErrorCode status = U_ZERO_ERROR;
        const Symbols symbols(language, status);  // Gregorian, whatever the language prefers.
        if (U_FAILURE(status) != 0) return;
        std::int32_t count = 0;
        const auto add = [&](Meanings& meanings, const icu::UnicodeString* words) {
            for (int index = 0; index < count; ++index) {
                std::string word;
                meanings[spellingOf(words[index].toUTF8String(word))].insert(index);
            }
            meanings.erase("");
        };
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
            add(months, symbols.getMonths(count, context, Symbols::WIDE));
            add(shortMonths, symbols.getMonths(count, context, Symbols::ABBREVIATED));
            add(weekdays, symbols.getWeekdays(count, context, Symbols::WIDE));
        }
        add(halves, symbols.getAmPmStrings(count));
    }

    static std::string spellingOf(const std::string& word) {
        std::string letters = replaceAll(foldedName(word), "\u202f", "");
        std::erase_if(letters, [](char character) { return !isWordCharacter(character); });
        return letters;
    }
};

const CalendarWords& english() {
    static const CalendarWords words = [] {
        CalendarWords learned;
        learned.learn(icu::Locale::getUS());
        return learned;
    }();
    return words;
}

const CalendarWords& everyLanguage() {
    static const CalendarWords words = [] {
        CalendarWords learned;
        std::int32_t count = 0;
        const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
        for (const icu::Locale* locale = locales; locale != locales + count; ++locale) {
            if (locale->getCountry()[0] == '\0') learned.learn(*locale);
        }
        return learned;
    }();
    return words;
}

std::set<int> meaningsOf(const Strings& words, const Meanings& meanings) {
    std::set<int> found;
    for (const std::string& word : words) {
        if (const auto known = meanings.find(word); known != meanings.end())
            found.insert(known->second.begin(), known->second.end());
    }
    return found;
}

std::set<int> monthsAmong(const Strings& words) {
    for (const auto languages : {english, everyLanguage}) {
        for (const Meanings* names : {&languages().months, &languages().shortMonths}) {
            if (std::set<int> months = meaningsOf(words, *names); !months.empty()) return months;
        }
    }
    return {};
}

// Year, month and day, in every way that they can be meant.
std::set<std::array<int, 3>> datesIn(const std::string& text, const std::vector<int>& numbers,
                                     const Strings& words) {
    std::set<std::array<int, 3>> dates;
    if (numbers.size() == 2) {
        for (const int month : monthsAmong(words))
            dates.insert(
                {std::max(numbers[0], numbers[1]), month + 1, std::min(numbers[0], numbers[1])});
    } else if (numbers.size() == 3 && numbers[0] > 31) {
        dates.insert({numbers[0], numbers[1], numbers[2]});
    } else if (numbers.size() == 3) {
        dates = {{numbers[2], numbers[1], numbers[0]}, {numbers[2], numbers[0], numbers[1]}};
        // Only with slashes or dashes can the month come first. Otherwise the day does, as in
        // Vietnamese, which names a month by its number.
        if (text.find_first_of("/-") == std::string::npos)
            dates = {{numbers[2], numbers[1], numbers[0]}};
    }
    return dates;
}

std::optional<int> hourOf(int hour, const std::string& before, const std::string& after) {
    if (hour > 12 || hour == 0) return hour;
    const Strings markers = {CalendarWords::spellingOf(after), CalendarWords::spellingOf(before)};
    std::set<int> halves = meaningsOf({markers[0]}, english().halves);
    // Only languages with wide characters put AM or PM before the time. In others, the word there
    // is one such as "at".
    const bool comesFirst = !markers[1].empty() && widthOf(markers[1]) * 3 == markers[1].size() * 2;
    if (halves.empty() && (!markers[0].empty() || comesFirst))
        halves = meaningsOf({markers[comesFirst ? 1 : 0]}, everyLanguage().halves);
    if (halves.size() > 1) return std::nullopt;
    return halves.empty() ? hour : hour % 12 + 12 * *halves.begin();
}

}  // namespace

std::optional<Timestamp> parseLocalTime(std::string_view text) {
    if (auto exact = parseTimestamp(text)) return exact;
    static const Pattern whole(
        R"((.*\d{4}.*?[^\d:])(\d\d?)(?:[:._h]| h )?(\d\d)(?:[:.](\d\d))?(\D*))");
    static const Pattern part(R"((\d+)|(?:[a-z]|[^\x00-\x7f])+)");
    static const Pattern lastWord(R"([^\s\d]*\s*$)");
    const Match match = text.size() < 200 ? whole.fullMatch(trim(text)) : Match();
    if (!match) return std::nullopt;
    std::vector<int> numbers;
    Strings words;
    for (const Match& each : part.searchAll(replaceAll(foldedName(match[1]), "’", " "))) {
        if (!each[1].empty()) {
            numbers.push_back(each.number(1));
        } else if (each[0].size() > 2) {
            words.push_back(each[0]);
        }
    }
    const auto hour = hourOf(match.number(2), lastWord.search(match[1])[0], match[5]);
    std::vector<Timestamp> times;
    for (const auto& [year, month, day] : datesIn(match[1], numbers, words)) {
        const bool plausible = hour && year >= 1990 && year < 2200 && month <= 12 && day <= 31;
        const auto time =
            plausible ? makeTimestamp(year, month, day, *hour, match.number(3), match.number(4))
                      : std::nullopt;
        if (time) times.push_back(*time);
    }
    if (times.size() > 1) {  // Listopad is October in Croatia, and November in Poland.
        const std::set<int> weekdays = meaningsOf(words, everyLanguage().weekdays);
        std::erase_if(times, [&](const Timestamp& time) {
            const std::chrono::weekday day(std::chrono::floor<std::chrono::days>(time.instant()));
            return !weekdays.contains(static_cast<int>(day.c_encoding()) + 1);
        });
    }
    return times.size() == 1 ? std::optional(times[0]) : std::nullopt;
}

}  // namespace assay
