#include "import/kattis_import.hpp"

#include <yaml-cpp/emitter.h>

#include <cmath>

#include "author/sample_verdicts.hpp"
#include "harness/cases/stored_cases.hpp"
#include "import/course_folder.hpp"
#include "report/wording.hpp"
#include "rubric/load_program.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// About what unoptimised code does in the time that optimised code gets.
constexpr double kattisStepsPerSecond = 3e9;
constexpr double mostKattisSteps = 1e11;

using importing::idFrom;

/// A file, or a folder of them, under submissions/<verdict>/.
struct KattisSubmission {
    std::string verdict;
    fs::path path;
    std::vector<fs::path> sources;

    fs::path nameOf(const fs::path& source) const {
        return source == path ? path.filename() : source.lexically_relative(path);
    }
    const LanguageRow& language() const { return *languageOfFile(sources.at(0).string()); }
};

class KattisImport {
public:
    KattisImport(const KattisPackage& package, fs::path folder)
        : package_(package),
          folder_(std::move(folder)),
          id_(idFrom(fs::canonical(package.folder).filename())),
          home_(folder_ / Assignment::checksFolder / id_) {}

    Strings run() && {
        copyCases();
        if (!package_.validator.empty()) copyFolder(package_.validator, home_ / "judge");
        copySubmissions();
        writeFile(folder_ / "rubric.yaml", rubric());
        if (fs::exists(package_.folder / "include"))
            notes_.emplace_back(
                "include/ was left out; put code that students get in student_template/.");
        if (!package_.seconds)
            notes_.emplace_back("The package states no time limit, so step_floor is for 1 second.");
        return std::move(notes_);
    }

private:
    void copyCases() const {
        for (const char* part : {"sample", "secret"}) {
            const fs::path from = package_.folder / "data" / part;
            for (const fs::path& file : filesUnder(from)) {
                const bool isUsed = isOneOf(file.extension().string(), {".in", ".ans"}) ||
                                    contains(file.string(), ".files/");
                if (isUsed) copyFile(from / file, home_ / "cases" / part / file);
            }
        }
        for (auto [name, words] : package_.argumentsByCase) {
            for (std::string& word : words) word = shellWord(word);
            writeFile(home_ / "cases" / (name + ".args"), join(words, " ") + "\n");
        }
    }

    std::vector<KattisSubmission> findSubmissions() {
        std::vector<KattisSubmission> found;
        const fs::path top = package_.folder / "submissions";
        for (const fs::path& file : filesUnder(top)) {
            if (!file.has_parent_path()) continue;
            const fs::path path = top / *file.begin() / *std::next(file.begin());
            if (found.empty() || found.back().path != path) found.push_back({*file.begin(), path});
            if (languageOfFile(file.string()) != nullptr)
                found.back().sources.push_back(top / file);
        }
        const std::size_t unusable = std::erase_if(found, [](const KattisSubmission& one) {
            return one.sources.empty() || !has(sampleVerdicts(), one.verdict);
        });
        if (unusable > 0) {
            notes_.push_back(format("Left out {}: in another language, or not under {}.",
                                    countOf(unusable, "submission"), join(sampleVerdicts(), ", ")));
        }
        return found;
    }

    void copySubmissions() {
        std::vector<KattisSubmission> submissions = findSubmissions();
        // The reference is in the first language of its toolkit that has an accepted submission.
        std::ranges::stable_sort(submissions, {},
                                 [](const KattisSubmission& one) { return &one.language(); });
        Strings solved;
        for (const KattisSubmission& one : submissions) {
            const bool isReference =
                one.verdict == "accepted" && !has(solved, one.language().toolkit);
            if (isReference) solved.push_back(one.language().toolkit);
            const fs::path sample =
                home_ / "samples" / (one.verdict + "-" + idFrom(one.path.filename()));
            for (const fs::path& source : one.sources) {
                // At the end, so that lines keep their numbers.
                writeFile(sample / one.nameOf(source),
                          format("{}\n// expect-verdict: {}\n", readFile(source), one.verdict));
                if (!isReference) continue;
                copyFile(source, folder_ /
                                     Assignment::folderFor(Assignment::referenceFolder,
                                                           one.language().language) /
                                     one.nameOf(source));
            }
        }
        if (std::ranges::all_of(submissions,
                                [](const auto& one) { return one.verdict == "accepted"; }))
            notes_.emplace_back(
                "No wrong submission came with it, and `assay verify` will ask for one.");
        if (solved.empty())
            notes_.emplace_back("There is no reference, so every run gets ten times step_floor.");
    }

    void putGroup(YAML::Emitter& out, const KattisGroup& group, Strings& ids,
                  Strings& samples) const {
        std::string id = idFrom(group.path.substr(group.path.find('/') + 1));
        while (has(ids, id)) id += "_";
        ids.push_back(id);
        Strings checks;
        for (const std::string& pattern : group.cases) checks.push_back("cases/" + pattern);
        out << YAML::Flow << YAML::BeginMap << "id" << id << "points" << group.points.exact();
        const bool isSecret = group.path.starts_with("secret");
        // Without scores, Kattis rejects a submission that fails a sample.
        if (!isSecret) append(samples, checks);
        if (isSecret && !package_.isScored) append(checks, samples);
        putList(out, "checks", checks);
        Strings required;
        for (std::size_t at = 0; at + 1 < ids.size(); ++at) {
            if (has(group.prerequisites, package_.groups[at].path)) required.push_back(ids[at]);
        }
        putList(out, "requires", required);
        if (group.scoring == KattisGroup::Scoring::ByCase)
            out << "scoring"
                << "proportional";
        if (isSecret)
            out << "visibility"
                << "hidden";
        out << YAML::EndMap;
    }

    static void putList(YAML::Emitter& out, const char* key, const Strings& values) {
        if (values.empty()) return;
        out << key << YAML::Flow << YAML::BeginSeq;
        for (const std::string& value : values) out << value;
        out << YAML::EndSeq;
    }

    std::string rubric() const {
        Strings files;
        for (const LanguageRow& row : languages()) {
            for (const std::string& ending : row.sourceEndings) files.push_back("*." + ending);
        }
        ProgramOptions program{
            .rules = package_.rules, .exitStatus = 0, .promptShare = 0, .undefinedShare = 0};
        if (!package_.validator.empty()) program.judge = "judge";
        const double seconds = std::max(package_.seconds.value_or(1).toDouble(), 1.0);
        const auto whole = [](double number) { return format("{:.0f}", std::ceil(number)); };

        YAML::Emitter out;
        out << YAML::BeginMap << "format"
            << "1";
        out << "title" << (package_.title.empty() ? id_ : package_.title);
        out << "limits" << YAML::Flow << YAML::BeginMap;
        out << "memory_mb" << std::to_string(package_.memoryMb) << "step_factor"
            << "20";
        // Kattis allows threads, and Java solutions often start one for its larger stack.
        out << "threads"
            << "4";
        out << "step_floor" << whole(std::min(seconds * kattisStepsPerSecond, mostKattisSteps));
        out << YAML::EndMap << "problems" << YAML::BeginSeq << YAML::BeginMap << "id" << id_;
        putList(out, "files", files);
        out << "program" << YAML::BeginMap;
        for (const auto& [key, value] : settingsOf(program)) {
            if (!value.empty()) out << key << value;
        }
        putList(out, "judge_flags", package_.validatorFlags);
        out << YAML::EndMap << "criteria" << YAML::BeginSeq;
        Strings ids, samples;
        for (const KattisGroup& group : package_.groups) putGroup(out, group, ids, samples);
        out << YAML::EndSeq << YAML::EndMap << YAML::EndSeq << YAML::EndMap;
        return std::string(out.c_str()) + "\n";
    }

    const KattisPackage& package_;
    fs::path folder_;
    std::string id_;
    fs::path home_;
    Strings notes_;
};

}  // namespace

Strings importKattisPackage(const KattisPackage& package, const fs::path& folder) {
    requireEmptyFolder(folder);
    Strings notes = KattisImport(package, folder).run();
    const Rubric rubric = loadRubric(folder / "rubric.yaml");
    const std::size_t cases = readStoredCases(Assignment(rubric), rubric.problems.at(0)).size();
    notes.insert(notes.begin(), format("It has {} in {}.", countOf(cases, "case"),
                                       countOf(package.groups.size(), "group")));
    return notes;
}

}  // namespace assay
