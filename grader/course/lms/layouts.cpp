#include "course/lms/layouts.hpp"

#include <algorithm>

#include "course/lms/local_time.hpp"
#include "intake/file_names.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

Attempt& attemptOf(Attempts& attempts, const std::string& label, const Identity& student,
                   const std::optional<Timestamp>& time) {
    Attempt& attempt = attempts[label][time ? time->wallClock.count() : 0];
    attempt.sender.identity = student;
    attempt.time = time;
    return attempt;
}

Identity named(const std::string& name, const std::string& lmsId) {
    return {keyOf(name, lmsId), name, lmsId};
}

Attempts sortMoodle(const std::vector<StoredFile>& files, const Recognise& /*recognise*/,
                    Strings& unassigned) {
    // The number is a participant's or a group's. The default group has none.
    static const Pattern pattern(
        R"(([^/]+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+))");
    Attempts attempts;
    for (const StoredFile& file : files) {
        if (const Match match = pattern.fullMatch(file.path)) {
            const Identity sender = named(match[1], match[2]);
            attemptOf(attempts, sender.key, sender, std::nullopt)
                .files.push_back({{match[3], file.location}});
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

Attempts sortBlackboard(const std::vector<StoredFile>& files, const Recognise& /*recognise*/,
                        Strings& unassigned) {
    static const Pattern pattern(
        R"(([^/]+?)_attempt_(\d{4})-(\d\d)-(\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
    static const Pattern nameLine(R"((?m)^Name: *(.+) \(([^()\n]+)\) *$)");
    Attempts attempts;
    Strings prefixes;
    std::map<std::string, Match> described;
    for (const StoredFile& file : files) {
        const Match match = pattern.fullMatch(file.path);
        const auto time = match ? makeTimestamp(match.number(2), match.number(3), match.number(4),
                                                match.number(5), match.number(6), match.number(7))
                                : std::nullopt;
        if (!time) {
            unassigned.push_back(file.path);
            continue;
        }
        prefixes.push_back(match[1]);
        Attempt& attempt = attemptOf(attempts, match[1], {}, time);
        // Blackboard's receipt is kept too, as it holds the student's comment.
        const bool isReceipt = match[8].empty();
        attempt.files.push_back({{isReceipt ? blackboardReceipt : match[8], file.location}});
        if (!isReceipt) continue;
        const Match line = nameLine.search(decodeText(bytesOf(file).value_or("")).text);
        if (line && match[1].ends_with("_" + line[2])) described[match[1]] = line;
    }
    const std::size_t title = prefixes.empty() ? 0 : titleLength(prefixes);
    for (auto& [prefix, byTime] : attempts) {
        const Match& line = described[prefix];
        const std::string login = line ? line[2] : prefix.substr(title);
        for (auto& [time, attempt] : byTime) {
            attempt.sender = {
                .identity = {login, line ? printableLine(line[1]) : login, "", "", login},
                .naming = line ? Naming::Person : Naming::AfterTitle};
        }
    }
    return attempts;
}

// Sites differ in what they put before the date, and in the separators, so the date is looked for.
bool addBrightspaceFile(const StoredFile& file, Attempts& attempts) {
    static const Pattern start(R"(^(\d+)-\d+ - )");
    static const Pattern separator(" ?- |_|/");
    constexpr std::size_t mostParts = 12;
    const Match ids = start.search(file.path);
    const std::string rest = ids ? file.path.substr(ids[0].size()) : "";
    std::vector<Match> gaps =
        separator.searchAll(rest.substr(0, std::min(rest.find('/'), rest.size()) + 1));
    gaps.resize(std::min(gaps.size(), mostParts));
    for (std::size_t before = 0; before + 1 < gaps.size(); ++before) {
        // An unzipper may have turned the time's colon into an underscore.
        for (std::size_t after = before + 1; after < std::min(gaps.size(), before + 3); ++after) {
            const std::size_t from = gaps[before].position + gaps[before][0].size(),
                              to = gaps[after].position;
            const std::size_t middle = gaps[before + 1].position;
            const bool isWhole =
                after == before + 1 ||
                (rest[middle] == '_' && isDigit(rest[middle - 1]) && isDigit(rest[middle + 1]));
            const auto time = isWhole ? parseLocalTime(rest.substr(from, to - from)) : std::nullopt;
            const std::string path = rest.substr(to + gaps[after][0].size());
            if (!time || path.empty()) continue;
            const Identity sender = named(rest.substr(0, gaps[before].position), ids[1]);
            attemptOf(attempts, ids[1], sender, time)
                .files.push_back({{path, file.location}, "", ids[0] + rest.substr(0, to)});
            return true;
        }
    }
    return false;
}

Attempts sortBrightspace(const std::vector<StoredFile>& files, const Recognise& /*recognise*/,
                         Strings& unassigned) {
    Attempts attempts;
    for (const StoredFile& file : files) {
        if (file.path == "index.html") continue;  // Brightspace's own list of the hand-ins.
        if (!addBrightspaceFile(file, attempts)) unassigned.push_back(file.path);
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
        attemptOf(attempts, top, {name, name}, std::nullopt)
            .files.push_back({{file.path.substr(slash + 1), file.location}});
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
