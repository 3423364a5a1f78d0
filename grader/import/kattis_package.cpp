#include "import/kattis_package.hpp"

#include <charconv>

#include "model/language.hpp"
#include "rubric/yaml_tree.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::int64_t passFailPoints = 100;

/// One of a package's YAML files, which may be absent. Keys that Assay has no use for are ignored.
class KattisSettings {
public:
    explicit KattisSettings(fs::path path) : path_(std::move(path)) {
        if (!fs::exists(path_)) return;
        try {
            const auto documents = parseYaml(readUserText(path_, mebibyte), 50'000);
            if (!documents.empty()) root_ = documents[0];
        } catch (const YamlSyntaxError& error) {
            throw InputError(format("{}:{}: {}; correct it", path_.string(), error.position.line,
                                    error.message));
        }
    }

    /// `keys` may lead through maps, as "limits.memory" does.
    const YamlNode* find(const std::string& keys) const {
        const YamlNode* node = root_.get();
        for (const std::string& key : split(keys, ".")) {
            if (node == nullptr || node->kind != YamlNode::Kind::Map) return nullptr;
            node = childOf(*node, key);
        }
        return node == nullptr || node->kind == YamlNode::Kind::Null ? nullptr : node;
    }

    /// A list, or words on one line.
    Strings words(const std::string& keys) const {
        const YamlNode* node = find(keys);
        if (node == nullptr) return {};
        Strings all = split(node->text, " ");
        std::erase(all, "");
        for (const YamlNode::Pointer& item : node->children) all.push_back(item->text);
        return all;
    }

    std::optional<Rational> amount(const std::string& keys) const {
        const YamlNode* node = find(keys);
        if (node == nullptr) return std::nullopt;
        const auto value = Rational::parse(node->text);
        if (!value || *value < 0)
            refuse(format("'{}' is '{}'; make it a number of 0 or more", keys, node->text));
        return value;
    }

    [[noreturn]] void refuse(const std::string& reason) const {
        throw InputError(format("{}: {}", path_.string(), reason));
    }

private:
    fs::path path_;
    YamlNode::Pointer root_;
};

void refuseOtherTypes(const KattisSettings& problem) {
    Strings kinds = problem.words("type");
    append(kinds, problem.words("validation"));
    if (has(kinds, "interactive")) {
        problem.refuse(
            "this problem is interactive, and Assay gives a program all its input at the start; "
            "grade it with Kattis, or choose another");
    }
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
    return home;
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

/// Walks data/, where a folder takes from those above it the settings that it does not give.
class KattisData {
public:
    explicit KattisData(KattisPackage& package) : package_(package) {}

    /// Returns the flags that the groups add for the validator.
    Strings read() {
        const Inherited top = inherit({}, settingsIn(""));
        for (const char* part : {"sample", "secret"}) walk(part, top);
        const auto isSecret = [](const KattisGroup& one) { return one.path.starts_with("secret"); };
        const auto secret = std::ranges::count_if(package_.groups, isSecret);
        if (secret == 0) {
            throw InputError(format("{}: there is no NAME.in here; add the problem's cases",
                                    (package_.folder / "data/secret").string()));
        }
        for (KattisGroup& group : package_.groups) {
            if (!isSecret(group)) group.points = 0;
            if (isSecret(group) && !package_.isScored)
                group.points = Rational(passFailPoints, secret);
        }
        return flags_.value_or(Strings());
    }

private:
    struct Inherited {
        Strings validatorFlags, arguments, graderFlags;
        Rational caseScore = 1;
    };

    KattisSettings settingsIn(const std::string& path) const {
        const fs::path folder = package_.folder / "data" / path;
        const fs::path newer = folder / "test_group.yaml";
        return KattisSettings(fs::exists(newer) ? newer : folder / "testdata.yaml");
    }

    static Inherited inherit(Inherited from, const KattisSettings& own) {
        for (const auto& [key, words] : {std::pair{"output_validator_flags", &from.validatorFlags},
                                         {"output_validator_args", &from.validatorFlags},
                                         {"args", &from.arguments},
                                         {"grader_flags", &from.graderFlags}}) {
            if (own.find(key) != nullptr) *words = own.words(key);
        }
        from.caseScore = own.amount("accept_score").value_or(from.caseScore);
        return from;
    }

    void takeCase(const std::string& name, const Inherited& group) {
        const KattisSettings own(package_.folder / "data" / (name + ".yaml"));
        const Inherited settings = inherit(group, own);
        if (flags_ && *flags_ != settings.validatorFlags) {
            throw InputError(format(
                "{}: its validator flags differ from other cases', and Assay has one set for a "
                "problem; make them the same",
                (package_.folder / "data" / (name + ".in")).string()));
        }
        flags_ = settings.validatorFlags;
        if (!settings.arguments.empty()) package_.argumentsByCase[name] = settings.arguments;
    }

    void walk(const std::string& path, const Inherited& above) {
        const fs::path folder = package_.folder / "data" / path;
        if (!fs::is_directory(folder)) return;
        const KattisSettings own = settingsIn(path);
        if (has(own.words("grading"), "custom"))
            own.refuse(
                "Assay cannot run a custom grader; remove 'grading', and set the points in the "
                "rubric");
        const Inherited settings = inherit(above, own);
        std::vector<fs::path> entries(fs::directory_iterator(folder), {});
        std::ranges::sort(entries);
        KattisGroup group{path};
        Strings inner;
        for (const fs::path& entry : entries) {
            if (fs::is_directory(entry) && entry.extension() != ".files")
                inner.push_back(path + "/" + entry.filename().string());
            if (entry.extension() != ".in") continue;
            takeCase(group.cases.emplace_back(path + "/" + entry.stem().string()), settings);
        }
        if (!group.cases.empty()) {
            if (package_.isScored) score(group, own, settings);
            if (inner.empty()) group.cases = {path + "/*"};
            package_.groups.push_back(std::move(group));
        }
        for (const std::string& next : inner) walk(next, settings);
    }

    void score(KattisGroup& group, const KattisSettings& own, const Inherited& settings) const {
        const Strings aggregation = own.words("score_aggregation");
        const bool isLegacy = own.find("max_score") == nullptr && aggregation.empty();
        const bool isSummed = isLegacy              ? !has(settings.graderFlags, "min")
                              : aggregation.empty() ? group.path == "secret"
                                                    : aggregation[0] == "sum";
        if (isSummed) group.scoring = KattisGroup::Scoring::ByCase;
        const bool addsCases = isSummed && !has(settings.graderFlags, "avg");
        group.points = isLegacy ? settings.caseScore * (addsCases ? std::ssize(group.cases) : 1)
                                : own.amount("max_score").value_or(passFailPoints);
    }

    KattisPackage& package_;
    std::optional<Strings> flags_;
};

}  // namespace

bool isKattisPackage(const fs::path& folder) {
    return fs::is_regular_file(folder / "problem.yaml");
}

KattisPackage readKattisPackage(const fs::path& folder) {
    const KattisSettings problem(folder / "problem.yaml");
    refuseOtherTypes(problem);
    KattisPackage package{folder};
    for (const char* key : {"name", "name.en"}) {
        if (const YamlNode* name = problem.find(key)) package.title = name->text;
    }
    if (const auto memory = problem.amount("limits.memory"))
        package.memoryMb = static_cast<std::int64_t>(memory->toDouble());
    package.seconds = problem.amount("limits.time_limit").value_or(package.seconds);
    package.isScored = has(problem.words("type"), "scoring");
    package.validator = findValidator(folder, problem);
    Strings flags = problem.words("validator_flags");
    append(flags, KattisData(package).read());
    if (package.validator.empty()) {
        package.rules = defaultValidatorRules(flags, problem);
    } else {
        package.validatorFlags = flags;
    }
    return package;
}

}  // namespace assay
