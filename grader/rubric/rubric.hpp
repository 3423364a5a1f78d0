#pragma once

#include "model/limits.hpp"
#include "model/result.hpp"
#include "rubric/yaml_tree.hpp"
#include "util/timestamp.hpp"

namespace assay {

/// Growth up to n^degree earns this share of the points.
struct Tier {
    int degree = 0;
    Rational share;
};

struct Criterion {
    std::string id;  ///< with its problem, as in "sum.negative"
    std::string title;
    Rational points;
    Strings checks;  ///< patterns as written, until `resolveChecks` makes them names
    Strings prerequisites;
    std::string hint;
    Visibility visibility = Visibility::Visible;
    bool proportional = false;
    bool extraCredit = false;
    bool manual = false;
    bool statedBound = false;
    std::vector<Tier> tiers;  ///< by rising degree
    bool selected = true;     ///< false when it runs only as another's prerequisite
    Position checksPosition;
};

struct Advice {
    Strings loopVariables;
    std::string message;
};

struct Forbidden {
    Strings headers;
    Strings functions;
};

struct Problem {
    std::string id;
    std::string title;
    std::string sheet;
    std::string cppFile;
    std::string javaFile;  ///< empty when Java is not accepted
    Rational hiddenPoints;
    std::vector<Criterion> criteria;
    std::vector<Advice> advice;
    Forbidden forbidden;

    const std::string& fileIn(Language language) const {
        return language == Language::Cpp ? cppFile : javaFile;
    }
    /// Its checks, the visible ones first, so that nothing kept from a hidden input can be
    /// printed during a visible one.
    Strings checks() const;
};

/// Which of a student's attempts counts.
enum class AttemptRule { Latest, Best };

inline Strings namesOf(AttemptRule /*tag*/) { return {"latest", "best"}; }

struct LatePolicy {
    std::optional<Timestamp> due;
    std::string timeZone;
    std::chrono::minutes grace{};
    Rational penaltyPerDay;
    bool penaltyIsShare = false;  ///< of the maximum; otherwise points
    std::optional<std::int64_t> cutoffDays;
    AttemptRule attempt = AttemptRule::Latest;
    Position position;

    void describe(auto& field) {
        describeTime(field, "due", due);
        field.ifSet("time_zone", timeZone);
        auto minutes = grace.count();
        field("grace_minutes", minutes);
        if (minutes != grace.count()) grace = std::chrono::minutes(minutes);
        field("penalty_per_day", penaltyPerDay);
        field("penalty_is_share", penaltyIsShare);
        field("cutoff_days", cutoffDays);
        field("attempt", attempt);
    }
};

struct Rubric {
    fs::path path;
    std::string hash;
    std::string title;
    std::uint64_t seed = 1;
    bool published = false;
    int javaRelease = 17;
    Limits limits;
    std::optional<LatePolicy> late;
    std::vector<Problem> problems;

    fs::path folder() const { return fs::absolute(path).parent_path(); }
};

/// The nearest rubric.yaml at or above the working folder.
fs::path findRubric();

/// Reads and validates a rubric. Throws InputError with every fault.
Rubric loadRubric(const fs::path& path);

/// Replaces check patterns by the names they match. One that matches none is an InputError.
void resolveChecks(Rubric& rubric, const Strings& available);

/// Keeps only the sheets, problems and criteria with these ids; with none, everything.
void selectOnly(Rubric& rubric, const Strings& ids);

/// The rubric as YAML that `loadRubric` reads back.
std::string toYaml(const Rubric& rubric);

}  // namespace assay
