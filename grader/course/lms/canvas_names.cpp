#include "course/lms/layouts.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

/// One way to read the name of a file in a Canvas download.
struct CanvasName {
    std::string name;
    std::string id;
    Naming naming = Naming::PersonOrTeam;
    bool late = false;
    AttemptFile file;
};

constexpr std::size_t mostReadings = 12;

std::vector<CanvasName> quizReadings(const StoredFile& file) {
    static const Pattern pattern(R"(([^/]*?)(\d+)_question_\d+_(\d+)_(.+))");
    const Match match = pattern.fullMatch(file.path);
    std::vector<CanvasName> readings;
    // Nothing parts the name from the id, and a name may end in a digit.
    for (std::size_t digits = 0; match && digits < std::min(match[2].size(), mostReadings);
         ++digits) {
        readings.push_back({match[1] + match[2].substr(0, digits),
                            match[2].substr(digits),
                            Naming::Person,
                            false,
                            {{match[4], file.location, parseInteger(match[3]).value_or(0)}}});
    }
    const bool isAssignmentName = match && (match[1].empty() || match[1].ends_with('_'));
    return isAssignmentName ? std::vector<CanvasName>() : readings;
}

std::vector<CanvasName> readingsOf(const StoredFile& file) {
    static const std::string ending = R"((?:(\d+)_(.+)|((?:text|link)\.html)))";
    static const Pattern anonymous("(LATE_)?anon_([^_/]+)_" + ending);
    static const Pattern afterName(R"((_LATE|_late)?_(\d+)_)" + ending);
    const auto reading = [&](const std::string& name, Naming naming, const Match& match) {
        const AttemptFile upload{
            {match[4] + match[5], file.location, parseInteger(match[3]).value_or(0)},
            "",
            match[3].empty() || contains(file.path, "/") ? "" : file.path};
        return CanvasName{name, match[2], naming, !match[1].empty(), upload};
    };
    if (const Match match = anonymous.fullMatch(file.path))
        return {reading("anon", Naming::Anonymous, match)};
    std::vector<CanvasName> readings;
    // A name such as team_1 holds numbers, and so may the student's own name for the file.
    for (std::size_t end = file.path.find('_', 1);
         end < file.path.find('/') && readings.size() < mostReadings;
         end = file.path.find('_', end + 1)) {
        const std::string name = file.path.substr(0, end);
        const Match match = afterName.fullMatch(file.path.substr(end));
        if (match && (readings.empty() || !name.ends_with("_late")))
            readings.push_back(reading(name, Naming::PersonOrTeam, match));
    }
    const std::vector<CanvasName> quiz = quizReadings(file);
    if (!quiz.empty() && (readings.empty() || contains(readings[0].name, "_question")))
        readings = quiz;
    // Canvas writes names in lower case; Ann_2026_12_hw.zip is somebody's own name for a file.
    std::erase_if(readings,
                  [](const CanvasName& each) { return lowerCase(each.name) != each.name; });
    return readings;
}

// The one that the roster knows best; the first if it knows none, and none if it knows two.
const CanvasName* likeliest(const std::vector<CanvasName>& readings, const Recognise& recognise) {
    if (readings.size() < 2) return readings.empty() ? nullptr : readings.data();
    std::vector<Recognition> known;
    known.reserve(readings.size());
    for (const CanvasName& reading : readings) known.push_back(recognise(reading.name, reading.id));
    const auto best = std::ranges::max_element(known);
    const bool isTie = *best != Recognition::None && std::ranges::count(known, *best) > 1;
    return isTie ? nullptr : &readings[best - known.begin()];
}

}  // namespace

Attempts sortCanvas(const std::vector<StoredFile>& files, const Recognise& recognise,
                    Strings& unassigned) {
    Attempts attempts;
    bool anyFlat = false;
    for (const StoredFile& file : files) {
        const std::vector<CanvasName> readings = readingsOf(file);
        const CanvasName* read = likeliest(readings, recognise);
        if (read == nullptr) {
            unassigned.push_back(file.path);
            continue;
        }
        anyFlat = anyFlat || !contains(file.path, "/");
        Attempt& attempt = attempts[read->id][0];
        attempt.sender = {.identity = {keyOf(read->name, read->id), read->name, read->id},
                          .naming = read->naming};
        attempt.markedLate = attempt.markedLate || read->late;
        attempt.files.push_back(read->file);
    }
    return anyFlat ? attempts : Attempts();
}

}  // namespace assay
