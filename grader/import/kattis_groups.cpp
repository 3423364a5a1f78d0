#include "import/kattis_groups.hpp"

#include "import/kattis_settings.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::int64_t usualMaximum = 100;

constexpr const char* keysOfEither =
    "args input_validator_args input_validator_flags output_validator_args output_validator_flags "
    "input_visualizer_args output_visualizer_args full_feedback hint description";

/// What a folder or a case takes from the folders above it, unless it says otherwise.
struct Inherited {
    Strings validatorFlags, arguments, graderFlags;
    Strings onReject = {"break"};
    Rational caseScore = 1;

    Inherited with(const KattisSettings& own) const {
        Inherited next = *this;
        for (const auto& [key, words] : {std::pair{"output_validator_flags", &next.validatorFlags},
                                         {"output_validator_args", &next.validatorFlags},
                                         {"args", &next.arguments},
                                         {"grader_flags", &next.graderFlags},
                                         {"on_reject", &next.onReject}}) {
            if (own.find(key) != nullptr) *words = own.words(key);
        }
        next.caseScore = own.amount("accept_score").value_or(caseScore);
        return next;
    }

    /// Of the legacy format.
    std::string aggregation() const {
        const auto last =
            std::ranges::find_if(graderFlags.rbegin(), graderFlags.rend(), [](const auto& flag) {
                return isOneOf(flag, {"sum", "avg", "min", "max"});
            });
        return last == graderFlags.rend() ? "sum" : *last;
    }
};

class KattisData {
public:
    explicit KattisData(KattisPackage& package)
        : package_(package), data_(package.folder / "data") {}

    Strings read() && {
        const Inherited top = Inherited().with(settingsIn(""));
        for (const char* part : {"sample", "secret"}) {
            if (!fs::is_directory(data_ / part)) continue;
            if (package_.isLegacy) {
                walkLegacy(part, top);
            } else {
                readGroups(part, top);
            }
        }
        const auto isSecret = [](const KattisGroup& one) { return one.path.starts_with("secret"); };
        const auto secret = std::ranges::count_if(package_.groups, isSecret);
        if (secret == 0) {
            throw InputError(format("{}: there is no NAME.in here; add the problem's cases",
                                    (data_ / "secret").string()));
        }
        const bool samplesScore =
            package_.isScored && package_.isLegacy && !has(top.graderFlags, "ignore_sample");
        for (KattisGroup& group : package_.groups) {
            if (!isSecret(group) && !samplesScore) group.points = 0;
            if (isSecret(group) && !package_.isScored)
                group.points = Rational(usualMaximum, secret);
        }
        return flags_.value_or(Strings());
    }

private:
    KattisSettings settingsIn(const std::string& path) const {
        const auto [own, other] = package_.isLegacy ? std::pair("testdata.yaml", "test_group.yaml")
                                                    : std::pair("test_group.yaml", "testdata.yaml");
        if (fs::exists(data_ / path / other)) {
            throw InputError(
                format("{}: this belongs to another format than the rest of the package; correct "
                       "problem_format_version, or write a {}",
                       (data_ / path / other).string(), own));
        }
        return {data_ / path / own,
                std::string(keysOfEither) +
                    (package_.isLegacy
                         ? " on_reject grading grader_flags accept_score reject_score range"
                         : " max_score score_aggregation require_pass")};
    }

    void takeCase(const std::string& name, const Inherited& group) {
        const Inherited settings = group.with({data_ / (name + ".yaml"), keysOfEither});
        if (flags_ && *flags_ != settings.validatorFlags) {
            throw InputError(format(
                "{}: its validator flags differ from other cases', and Assay has one set for a "
                "problem; make them the same",
                (data_ / (name + ".in")).string()));
        }
        flags_ = settings.validatorFlags;
        if (!settings.arguments.empty()) package_.argumentsByCase[name] = settings.arguments;
    }

    struct Entries {
        Strings cases, folders;
    };

    Entries entriesOf(const std::string& path) const {
        std::vector<fs::path> all(fs::directory_iterator(data_ / path), {});
        std::ranges::sort(all);
        Entries entries;
        for (const fs::path& entry : all) {
            if (fs::is_directory(entry) && entry.extension() != ".files")
                entries.folders.push_back(path + "/" + entry.filename().string());
            if (entry.extension() == ".in")
                entries.cases.push_back(path + "/" + entry.stem().string());
        }
        return entries;
    }

    std::size_t takeAllCases(const std::string& path, const Inherited& settings) {
        const Entries entries = entriesOf(path);
        std::size_t count = entries.cases.size();
        for (const std::string& name : entries.cases) takeCase(name, settings);
        for (const std::string& folder : entries.folders) {
            if (isGroup(folder))
                settingsIn(folder).refuse(
                    "a group cannot be inside this folder; move it to data/secret/");
            count += takeAllCases(folder, settings);
        }
        return count;
    }

    bool isGroup(const std::string& path) const {
        return fs::exists(data_ / path / "test_group.yaml");
    }

    static std::string aggregationIn(const KattisSettings& own, const char* usual) {
        const Strings words = own.words("score_aggregation");
        if (!words.empty() && !isOneOf(words[0], {"pass-fail", "sum", "min"}))
            own.refuse(
                format("score_aggregation is '{}'; make it pass-fail, sum or min", words[0]));
        return words.empty() ? usual : words[0];
    }

    // In the format of 2025-09, only a folder with settings of its own is a group.
    void readGroups(const std::string& part, const Inherited& top) {
        const KattisSettings own = settingsIn(part);
        const Inherited settings = top.with(own);
        const Entries entries = entriesOf(part);
        const std::string aggregation = aggregationIn(own, part == "secret" ? "sum" : "pass-fail");
        if (part == "sample" ||
            std::ranges::none_of(entries.folders, [&](const auto& one) { return isGroup(one); })) {
            addGroup(part, own, settings, aggregation,
                     own.amount("max_score").value_or(usualMaximum), {});
            return;
        }
        if (!entries.cases.empty() ||
            !std::ranges::all_of(entries.folders, [&](const auto& one) { return isGroup(one); }))
            own.refuse(
                "secret/ has groups, and cases outside them; put each case in a folder with a "
                "test_group.yaml");
        if (package_.isScored && aggregation != "sum")
            own.refuse(
                format("Assay adds the scores of groups up, and cannot take their {}; make "
                       "score_aggregation sum",
                       aggregation));
        for (const std::string& path : entries.folders) {
            const KattisSettings inner = settingsIn(path);
            const auto points = inner.amount("max_score");
            if (package_.isScored && !points)
                inner.refuse("this group has no max_score; give it one");
            addGroup(path, inner, settings.with(inner), aggregationIn(inner, "pass-fail"),
                     points.value_or(0), own.words("require_pass"));
        }
    }

    void addGroup(const std::string& path, const KattisSettings& own, const Inherited& settings,
                  const std::string& aggregation, const Rational& points, Strings required) {
        if (takeAllCases(path, settings) == 0) return;
        KattisGroup group{path, {path + "/*"}, points};
        if (package_.isScored && aggregation == "sum") group.scoring = KattisGroup::Scoring::ByCase;
        append(required, own.words("require_pass"));
        for (const std::string& name : required) {
            if (name != "sample" && findBy(package_.groups, &KattisGroup::path, name) == nullptr)
                own.refuse(
                    format("require_pass names '{}', which is no earlier group; correct it", name));
        }
        group.prerequisites = std::move(required);
        package_.groups.push_back(std::move(group));
    }

    void refuseLegacyScoring(const KattisSettings& own, const Inherited& settings,
                             const Entries& entries) const {
        if (has(own.words("grading"), "custom"))
            own.refuse(
                "Assay cannot run a custom grader; remove 'grading', and set the points in the "
                "rubric");
        if (!package_.isScored) return;
        const std::string aggregation = settings.aggregation();
        if (own.amount("reject_score").value_or(0) != 0)
            own.refuse("a case that fails gets no points in Assay; remove reject_score");
        if (aggregation == "max" || (aggregation != "sum" && !entries.folders.empty()))
            own.refuse(format("Assay cannot take the {} of these scores; use the grader flag sum",
                              aggregation));
        if (aggregation != "min" && entries.cases.size() + entries.folders.size() > 1 &&
            has(settings.onReject, "break"))
            own.refuse(
                "scores are added up here only until the first failure, and Assay runs every case; "
                "write 'on_reject: continue' in this file");
    }

    void walkLegacy(const std::string& path, const Inherited& above) {
        const KattisSettings own = settingsIn(path);
        const Inherited settings = above.with(own);
        const Entries entries = entriesOf(path);
        if (path.starts_with("secret")) refuseLegacyScoring(own, settings, entries);
        for (const std::string& name : entries.cases) takeCase(name, settings);
        if (!entries.cases.empty()) {
            KattisGroup group{path, entries.folders.empty() ? Strings{path + "/*"} : entries.cases,
                              settings.caseScore};
            if (package_.isScored && settings.aggregation() != "min")
                group.scoring = KattisGroup::Scoring::ByCase;
            if (settings.aggregation() == "sum")
                group.points = group.points * std::ssize(entries.cases);
            package_.groups.push_back(std::move(group));
        }
        for (const std::string& next : entries.folders) walkLegacy(next, settings);
    }

    KattisPackage& package_;
    fs::path data_;
    std::optional<Strings> flags_;
};

}  // namespace

Strings readKattisGroups(KattisPackage& package) { return KattisData(package).read(); }

}  // namespace assay
