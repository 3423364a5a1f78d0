#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

using Instant = std::chrono::sys_seconds;

/// A date and time as someone wrote it, which may not say where on Earth it was.
struct Timestamp {
    std::chrono::seconds wallClock{};  ///< since 1970-01-01 00:00 on the same clock
    std::optional<std::chrono::seconds> offset;
    bool hasSeconds = true;

    /// The moment meant, taking UTC where no offset was given.
    Instant instant() const { return Instant(wallClock - offset.value_or(std::chrono::seconds{})); }
};

/// Empty for a date or time that does not exist, such as 30 February.
std::optional<Timestamp> makeTimestamp(int year, int month, int day, int hour, int minute,
                                       int second);

/// Reads `2026-12-05 23:59`, with optional `T`, seconds, fraction and `Z` or `-08:00`.
std::optional<Timestamp> parseTimestamp(std::string_view text);

/// `2026-12-05 23:59:00`, followed by the offset if there is one.
std::string toString(const Timestamp& time);
/// Like `toString`, but without seconds if it was written so.
std::string asWritten(const Timestamp& time);

/// For a `describe` member: a time as its text.
void describeTime(auto& field, const char* key, std::optional<Timestamp>& time) {
    const auto written = [&] { return time ? asWritten(*time) : ""; };
    std::string text = written();
    field.ifSet(key, text);
    if (text != written()) time = parseTimestamp(text);
}

}  // namespace assay
