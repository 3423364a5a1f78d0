#include "cli/gradescope_metadata.hpp"

#include "score/check_limit.hpp"
#include "score/late.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

json::Value readMetadata(const fs::path& file) {
    return json::Value::parse(readIfPresent(file).value_or(""), nullptr, false);
}

std::optional<Instant> timeAt(const json::Value& root, const std::string& pointer) {
    const json::Value::json_pointer path(pointer);
    if (!root.contains(path) || !root.at(path).is_string()) return std::nullopt;
    const auto time = parseTimestamp(root.at(path).get<std::string>());
    return time && time->offset ? std::optional(time->instant()) : std::nullopt;
}

}  // namespace

void applyGradescopeLateness(const fs::path& metadata, const Rubric& rubric, Result& result) {
    if (!rubric.late) return;
    const json::Value root = readMetadata(metadata);
    const auto submitted = timeAt(root, "/created_at");
    std::optional<Instant> due = timeAt(root, "/assignment/due_date");
    for (std::size_t user = 0; root.contains("users") && user < root.at("users").size(); ++user) {
        due =
            std::max(due, timeAt(root, "/users/" + std::to_string(user) + "/assignment/due_date"));
    }
    if (submitted && due) {
        // Gradescope spells out seconds that nobody typed, so the rubric says whether they count.
        if (*due == std::chrono::floor<std::chrono::minutes>(*due))
            *due += restOfMinute(rubric.late->due.value_or(Timestamp()));
        applyLatePenalty(*rubric.late, daysLate(*rubric.late, *due, *submitted), result);
    } else {
        result.flags.push_back({DoubtKind::NoTimeInGradescope});
    }
}

std::string nextGradescopeCheck(const fs::path& metadata, const Rubric& rubric) {
    if (!rubric.checksPerHour) return "";
    const json::Value root = readMetadata(metadata);
    const auto submitted = timeAt(root, "/created_at");
    if (!submitted || !root.contains("previous_submissions")) return "";
    std::vector<Instant> times;
    for (const json::Value& earlier : root["previous_submissions"]) {
        // Two kinds of submission use up no check: later ones, which a regrade lists too, and those
        // on which the autograder failed.
        const auto time = timeAt(earlier, "/submission_time");
        const bool hasFailed =
            earlier.contains("autograder_error") && earlier["autograder_error"] == true;
        if (time && *time < *submitted && !hasFailed) times.push_back(*time);
    }
    std::ranges::sort(times);
    times.push_back(*submitted);
    const Instant next = checkTimes(times, rubric.checksPerHour, PastLimit::IsNotChecked)
                             .back()
                             .value_or(*submitted);
    if (next == *submitted) return "";
    Timestamp shown = parseTimestamp(root["created_at"].get<std::string>()).value_or(Timestamp());
    shown.wallClock += next - *submitted;
    return toString(shown);
}

}  // namespace assay
