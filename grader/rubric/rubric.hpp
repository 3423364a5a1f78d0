#pragma once

#include <functional>

#include "model/limits.hpp"
#include "model/project.hpp"
#include "model/result.hpp"
#include "rubric/program_options.hpp"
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
    std::vector<FailureKind> hintFor;  ///< empty if the hint fits any failure of a call
    Strings hintPrerequisites;  ///< earlier criteria, without which the fault is a more basic one
    Visibility visibility = Visibility::Visible;
    bool proportional = false;
    bool extraCredit = false;
    bool manual = false;
    bool statedBound = false;
    bool noWarnings = false;  ///< its one check is `warningsCheck`
    std::vector<Tier> tiers;  ///< by rising degree
    std::vector<ListedDeduction> deductions;
    bool noLeaks = false;
    bool selected = true;  ///< false when it runs only as another's prerequisite
    Position checksPosition;
    Position prerequisitesPosition;
};

constexpr const char* warningsCheck = "compile/warnings";

struct Advice {
    Strings loopVariables;
    std::string message;
};

struct Forbidden {
    Strings headers;
    Strings functions;

    bool empty() const { return headers.empty() && functions.empty(); }
};

/// What a problem asks for, in one language.
struct Deliverable {
    Language language{};
    Strings files;  ///< paths and globs
    Position position;

    bool lists(const std::string& path) const;
    bool isOneSource() const;
};

/// What a problem asks for if a person marks all of it, and it names no file.
constexpr const char* everyFile = "**";

bool isGlob(std::string_view pattern);
/// `*` stays within a folder, and `**` crosses folders.
bool matchesGlob(const std::string& pattern, const std::string& path);

struct CompileOptions {
    std::map<Language, std::string> standards;
    Strings flags;
    Strings warnings;                           ///< empty for the compiler's usual set
    std::map<std::string, Position> positions;  ///< of each of those, as the compiler gets it
};

/// An entry under `commands`.
struct CourseCommand {
    std::string name;
    std::string run;
    Strings with;         ///< paths or globs in testcases/<problem>/
    std::string results;  ///< the JUnit XML file that it writes, if any
    Position position;

    /// Its own check, or the start of those of its tests.
    std::string check() const { return "commands/" + name; }
    bool owns(const std::string& other) const {
        return results.empty() ? other == check() : other.starts_with(check() + "/");
    }
};

/// How a Java problem's classes are compared with the reference's.
struct LikeReference {
    Strings without, anyOrder;              ///< names of checks or classes
    std::map<std::string, Strings> values;  ///< literals and ranges, by a parameter's name
    Position position;
};

struct Problem {
    std::string id;
    std::string title;
    std::string sheet;
    /// One for each language; a student hands in any one. Every problem has a reference in the
    /// first.
    std::vector<Deliverable> deliverables;
    Strings useReference;
    Position useReferencePosition;
    Strings suite;  ///< paths or globs in testcases/<id>/
    Position suitePosition;
    std::optional<LikeReference> likeReference;
    std::string testsOf;  ///< the problem whose code the student's tests are for
    Position testsOfPosition;
    CompileOptions compile;
    Rational hiddenPoints;
    Rational nearMissShare;  ///< 0 if there is to be no search
    std::vector<Criterion> criteria;
    std::vector<Advice> advice;
    Forbidden forbidden;
    std::string workingFolder;  ///< where in the project its checks run; empty for the top
    Strings absentFiles;        ///< globs of those that checks are meant to look for in vain
    std::optional<ProgramOptions> program;  ///< set if the answer is a whole program
    std::string build;                      ///< the course's own, as a command line
    std::vector<CourseCommand> commands;

    /// Every line that a shell runs for it, but for those of its cases.
    Strings commandLines() const;
    bool hasCommands() const { return !commandLines().empty(); }
    /// Whether a shell starts its program, and not one of Assay's runners.
    bool runsProgramInShell() const;
    bool hasJunitSuite() const {
        return !suite.empty() && deliverables[0].language == Language::Java;
    }
    /// Null if the problem does not accept that language.
    const Deliverable* deliverableIn(Language language) const;
    /// Whether there is nothing to build or run.
    bool isAllManual() const;
    /// That of the criterion which shows the check soonest.
    Visibility visibilityOf(const std::string& check) const;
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
    Strings packages;  ///< Debian's, for the commands
    Limits limits;
    std::optional<LatePolicy> late;
    std::optional<std::int64_t> checksPerHour;
    std::vector<Problem> problems;

    fs::path folder() const { return fs::absolute(path).parent_path(); }
    const Criterion* criterion(const std::string& id) const;
    /// The names, or globs of them, of what students hand in that is not code.
    Strings documents() const;
    /// The other problems whose criteria this one requires, at any remove.
    std::vector<const Problem*> problemsRequiredBy(const Problem& problem) const;
};

/// The nearest rubric.yaml at or above the working folder.
fs::path findRubric();

/// Reads and validates a rubric. Throws InputError with every fault.
Rubric loadRubric(const fs::path& path);

struct OfferedCheck {
    std::string name;
    Strings tags;             ///< each in its brackets
    bool isOptional = false;  ///< its framework runs it only when asked, so `*` passes it over
    std::string file;         ///< of a suite's test
    int line = 0;
};

/// The checks that one entry under `checks` selects.
Strings namesMatching(const std::string& pattern, const std::vector<OfferedCheck>& offered);

/// Replaces check patterns by the names they match. One that matches none is an InputError.
void resolveChecks(Rubric& rubric,
                   const std::function<std::vector<OfferedCheck>(const Problem&)>& checksOf);

/// Throws an InputError that shows that line of the rubric.
[[noreturn]] void refuseLine(const fs::path& rubric, Position position, const std::string& message);

/// Keeps only the sheets, problems and criteria with these ids; with none, everything.
void selectOnly(Rubric& rubric, const Strings& ids);

/// The rubric as YAML that `loadRubric` reads back.
std::string toYaml(const Rubric& rubric);

}  // namespace assay
