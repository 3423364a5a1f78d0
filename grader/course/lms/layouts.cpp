#include "course/lms/layouts.hpp"

#include <algorithm>

#include "intake/file_names.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

Handin& attemptOf(Attempts& attempts, const Identity& student,
                  const std::optional<Timestamp>& time) {
    Handin& handin = attempts[student.key][time ? time->wallClock.count() : 0];
    handin.student = student;
    handin.time = time;
    return handin;
}

Identity named(const std::string& name, const std::string& lmsId) {
    return {keyOf(name, lmsId), name, lmsId};
}

Attempts sortCanvas(const std::vector<StoredFile>& files, Strings& unassigned) {
    static const Pattern usual(
        R"(([^/]+?)(_(?:LATE|late))?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html)))");
    static const Pattern anonymous(R"((LATE_)?anon_([^_/]+)_(?:(\d+)_(.+)|((?:text|link)\.html)))");
    Attempts attempts;
    bool anyFlat = false;
    for (const StoredFile& file : files) {
        Match match = anonymous.matchAll(file.path);
        if (match) match.groups.insert(match.groups.begin() + 1, "anon");
        if (!match) match = usual.matchAll(file.path);
        // Canvas writes names in lower case; Ann_2026_12_hw.zip is somebody's own name for a file.
        if (!match || lowerCase(match[1]) != match[1]) {
            unassigned.push_back(file.path);
            continue;
        }
        anyFlat = anyFlat || !contains(file.path, "/");
        Handin& handin = attemptOf(attempts, named(match[1], match[3]), std::nullopt);
        handin.markedLate = handin.markedLate || !match[2].empty();
        handin.files.push_back(
            {match[5] + match[6], file.location, parseInteger(match[4]).value_or(0)});
    }
    return anyFlat ? attempts : Attempts();
}

Attempts sortMoodle(const std::vector<StoredFile>& files, Strings& unassigned) {
    static const Pattern pattern(
        R"(([^/]+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+))");
    Attempts attempts;
    for (const StoredFile& file : files) {
        if (const Match match = pattern.matchAll(file.path)) {
            attemptOf(attempts, named(match[1], match[2]), std::nullopt)
                .files.push_back({match[3], file.location});
        } else {
            unassigned.push_back(file.path);
        }
    }
    return attempts;
}

// Both the assignment's title and a user name may hold underscores. The title is what all share.
std::size_t titleLength(const Strings& prefixes) {
    std::string shared = prefixes.at(0);
    for (const std::string& prefix : prefixes) {
        shared.resize(std::ranges::mismatch(shared, prefix).in1 - shared.begin());
    }
    return shared.rfind('_') + 1;
}

Attempts sortBlackboard(const std::vector<StoredFile>& files, Strings& unassigned) {
    static const Pattern pattern(
        R"(([^/]+?)_attempt_(\d{4})-(\d\d)-(\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
    static const Pattern nameLine(R"((?m)^Name: *(.+) \(([^()\n]+)\) *$)");
    Attempts attempts;
    Strings prefixes;
    std::map<std::string, Match> described;
    for (const StoredFile& file : files) {
        const Match match = pattern.matchAll(file.path);
        const auto time = match ? makeTimestamp(match.number(2), match.number(3), match.number(4),
                                                match.number(5), match.number(6), match.number(7))
                                : std::nullopt;
        if (!time) {
            unassigned.push_back(file.path);
            continue;
        }
        prefixes.push_back(match[1]);
        Handin& handin = attemptOf(attempts, {match[1]}, time);
        if (!match[8].empty()) {
            handin.files.push_back({match[8], file.location});
        } else if (const Match line = nameLine.search(
                       decodeText(readIfPresent(file.location).value_or("")).text)) {
            if (match[1].ends_with(line[2])) described[match[1]] = line;
        }
    }
    const std::size_t title = prefixes.empty() ? 0 : titleLength(prefixes);
    for (auto& [prefix, byTime] : attempts) {
        const Match& line = described[prefix];
        const std::string login = line ? line[2] : prefix.substr(title);
        for (auto& [time, handin] : byTime)
            handin.student = {login, line ? printableLine(line[1]) : login, "", "", login};
    }
    return attempts;
}

Attempts sortBrightspace(const std::vector<StoredFile>& files, Strings& unassigned) {
    static const Pattern pattern(
        R"((\d+)-\d+ - ([^/]+?) - ([A-Za-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d)(?: |)"
        "\u202f"
        R"()?([AP])M(?:/| - )(.+))");
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec";
    Attempts attempts;
    for (const StoredFile& file : files) {
        const Match match = pattern.matchAll(file.path);
        const std::size_t month = match ? months.find(lowerCase(match[3])) : std::string::npos;
        if (month == std::string::npos) {
            unassigned.push_back(file.path);
            continue;
        }
        const auto time =
            makeTimestamp(match.number(5), static_cast<int>(month / 4 + 1), match.number(4),
                          match.number(6) % 12 + (match[8] == "P" ? 12 : 0), match.number(7), 0);
        attemptOf(attempts, named(match[2], match[1]), time)
            .files.push_back({match[9], file.location});
    }
    return attempts;
}

}  // namespace

std::string keyOf(const std::string& name, const std::string& id) {
    const std::string words = shorten(replaceAll(replaceAll(trim(name), ",", ""), " ", "-"), 80);
    return words + (words.empty() || id.empty() ? "" : "-") + id;
}

Attempts sortPlain(const std::vector<StoredFile>& files, Strings& unassigned) {
    Attempts attempts;
    for (const StoredFile& file : files) {
        const std::size_t slash = file.path.find('/');
        if (slash == std::string::npos && !isArchiveName(file.path)) {
            unassigned.push_back(file.path);
            continue;
        }
        const std::string top = file.path.substr(0, slash);
        const std::string name = slash == std::string::npos ? withoutArchiveExtension(top) : top;
        Handin& handin = attempts[top][0];
        handin.student = {name, name};
        handin.files.push_back({file.path.substr(slash + 1), file.location});
    }
    return attempts;
}

std::vector<std::pair<Lms, SortFiles>> lmsLayouts() {
    return {{Lms::Gradescope, sortGradescope},
            {Lms::Moodle, sortMoodle},
            {Lms::Blackboard, sortBlackboard},
            {Lms::Brightspace, sortBrightspace},
            {Lms::Canvas, sortCanvas}};
}

}  // namespace assay
