#include "util/timestamp.hpp"

#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {

using namespace std::chrono;

std::optional<Timestamp> makeTimestamp(int year, int month, int day, int hour, int minute,
                                       int second) {
    const year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok() || hour > 23 || minute > 59 || second > 60) return std::nullopt;
    return Timestamp{
        sys_days(date).time_since_epoch() + hours(hour) + minutes(minute) + seconds(second), {}};
}

std::optional<Timestamp> parseTimestamp(std::string_view text) {
    static const Pattern pattern(
        R"((\d{4})[-/](\d\d?)[-/](\d\d?)(?:T| +)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)"
        R"( *(Z|UTC|([-+])(\d\d):?(\d\d)?)?)");
    const Match match = pattern.fullMatch(trim(text));
    if (!match) return std::nullopt;
    auto time = makeTimestamp(match.number(1), match.number(2), match.number(3), match.number(4),
                              match.number(5), match.number(6));
    if (time) time->hasSeconds = !match[6].empty();
    if (time && !match[7].empty()) {
        const seconds offset = hours(match.number(9)) + minutes(match.number(10));
        time->offset = match[8] == "-" ? -offset : offset;
    }
    return time;
}

std::string toString(const Timestamp& time) { return asWritten({time.wallClock, time.offset}); }

std::string asWritten(const Timestamp& time) {
    const days day = floor<days>(time.wallClock);
    const year_month_day date{sys_days(day)};
    const hh_mm_ss clock(time.wallClock - day);
    std::string text =
        format("{:04}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
               static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
               clock.hours().count(), clock.minutes().count());
    if (time.hasSeconds) text += format(":{:02}", clock.seconds().count());
    if (time.offset) {
        const hh_mm_ss offset(*time.offset);
        text += format(" {}{:02}:{:02}", offset.is_negative() ? '-' : '+', offset.hours().count(),
                       offset.minutes().count());
    }
    return text;
}

}  // namespace assay
