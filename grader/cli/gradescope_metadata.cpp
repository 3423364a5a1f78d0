#include "cli/gradescope_metadata.hpp"

#include "score/late.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

std::optional<Instant> timeAt(const json::Value& root, const std::string& pointer) {
    const json::Value::json_pointer path(pointer);
    if (!root.contains(path) || !root.at(path).is_string()) return std::nullopt;
    const auto time = parseTimestamp(root.at(path).get<std::string>());
    return time && time->offset ? std::optional(time->instant()) : std::nullopt;
}

}  // namespace

void applyGradescopeLateness(const fs::path& metadata, const Rubric& rubric, Result& result) {
    if (!rubric.late) return;
    const json::Value root =
        json::Value::parse(readIfPresent(metadata).value_or(""), nullptr, false);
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

}  // namespace assay
