#include "import/kattis_package.hpp"

#include <charconv>

#include "import/kattis_groups.hpp"
#include "import/kattis_settings.hpp"
#include "model/language.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr const char* problemKeys =
    "problem_format_version type name uuid version author credits source source_url license "
    "rights_owner embargo_until limits validation validator_flags scoring grading keywords "
    "languages allow_file_writing";

void refuseOtherTypes(const KattisSettings& problem) {
    Strings kinds = problem.words("type");
    append(kinds, problem.words("validation"));
    if (has(kinds, "interactive")) {
        problem.refuse(
            "this problem is interactive, and Assay gives a program all its input at the start; "
            "grade it with Kattis, or choose another");
    }
    if (has(problem.words("scoring.objective"), "min") ||
        has(problem.words("grading.objective"), "min"))
        problem.refuse(
            "a lower score is the better one here, and in Assay a higher; choose another problem");
    for (const char* kind : {"multi-pass", "submit-answer", "score"}) {
        if (has(kinds, kind)) {
            problem.refuse(
                format("Assay runs a program once for each case, which is then right or "
                       "wrong, so it cannot grade '{}'; choose another problem",
                       kind));
        }
    }
}

fs::path findValidator(const fs::path& folder, const KattisSettings& problem) {
    const bool isCustom = has(problem.words("validation"), "custom");
    fs::path home = folder / (isCustom ? "output_validators" : "output_validator");
    if (!isCustom && !fs::exists(home)) return {};
    if (std::ranges::none_of(filesUnder(home), [](const fs::path& file) {
            return isSourceFile(file.string()) &&
                   languageOfFile(file.string())->toolkit == languages().front().toolkit;
        })) {
        throw InputError(format("{}: there is no validator in {} here; write it in that language",
                                home.string(), languages().front().title));
    }
    if (isCustom && std::distance(fs::directory_iterator(home), {}) > 1)
        throw InputError(home.string() + ": Assay runs one validator; join these, or keep one");
    for (const fs::path& file : filesUnder(home)) {
        static const Pattern scoreFile(R"(score(?:_multiplier)?\.txt)");
        // Only sources are searched: Kattis's usual header has code to write a score, whether or
        // not the validator uses it.
        const std::string text = readFile(home / file);
        if (isSourceFile(file.string()) &&
            (scoreFile.search(text) || contains(text, "accept_with_score"))) {
            throw InputError(
                format("{}: this validator gives scores, and in Assay a case is right or wrong; "
                       "choose another problem",
                       (home / file).string()));
        }
    }
    return home;
}

// DOMjudge keeps the time limit in a file of its own.
std::optional<Rational> timeLimitOf(const fs::path& folder, const KattisSettings& problem) {
    static const Pattern setting(R"((?m)^\s*timelimit\s*=\s*['"]?([\d.]+))");
    if (const auto stated = problem.amount("limits.time_limit")) return stated;
    const Match match = setting.search(readIfPresent(folder / "domjudge-problem.ini").value_or(""));
    return Rational::parse(match ? match[1]
                                 : trim(readIfPresent(folder / ".timelimit").value_or("")));
}

OutputRules defaultValidatorRules(const Strings& flags, const KattisSettings& problem) {
    OutputRules rules{Compare::Tokens, LetterCase::Ignored};
    for (std::size_t at = 0; at < flags.size(); ++at) {
        const std::string& flag = flags[at];
        if (flag == "case_sensitive") {
            rules.letterCase = LetterCase::Counts;
        } else if (flag == "space_change_sensitive") {
            rules.compare = Compare::Exact;
        } else if (isOneOf(flag, {"float_tolerance", "float_absolute_tolerance",
                                  "float_relative_tolerance"})) {
            const std::string text = ++at < flags.size() ? flags[at] : "";
            double value = -1;
            const char* end = text.data() + text.size();
            if (std::from_chars(text.data(), end, value).ptr != end || !(value >= 0))
                problem.refuse(format("the validator flag {} needs a number after it", flag));
            if (!contains(flag, "relative")) rules.absoluteTolerance = value;
            if (!contains(flag, "absolute")) rules.relativeTolerance = value;
        } else {
            problem.refuse(format("the default validator has no flag '{}'; correct it", flag));
        }
    }
    return rules;
}

}  // namespace

bool isKattisPackage(const fs::path& folder) {
    return fs::is_regular_file(folder / "problem.yaml");
}

KattisPackage readKattisPackage(const fs::path& folder) {
    const KattisSettings problem(folder / "problem.yaml", problemKeys);
    refuseOtherTypes(problem);
    KattisPackage package{folder};
    for (const char* key : {"name", "name.en"}) {
        if (const YamlNode* name = problem.find(key)) package.title = name->text;
    }
    if (const auto memory = problem.amount("limits.memory"))
        package.memoryMb = static_cast<std::int64_t>(memory->toDouble());
    package.seconds = timeLimitOf(folder, problem);
    const Strings version = problem.words("problem_format_version");
    // Drafts of the newer format kept the older one's groups.
    package.isLegacy = version.empty() || version[0].starts_with("legacy") ||
                       std::ranges::any_of(filesUnder(folder / "data"), [](const fs::path& file) {
                           return file.filename() == "testdata.yaml";
                       });
    package.isScored = has(problem.words("type"), "scoring");
    package.validator = findValidator(folder, problem);
    Strings flags = problem.words("validator_flags");
    append(flags, readKattisGroups(package));
    if (package.validator.empty()) {
        package.rules = defaultValidatorRules(flags, problem);
    } else {
        package.validatorFlags = flags;
    }
    return package;
}

}  // namespace assay
