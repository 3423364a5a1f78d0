#include "cli/settings.hpp"

#include <cstdlib>
#include <iostream>

#include "report/wording.hpp"
#include "toolchain/installation.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

std::vector<Option> Settings::options() {
    return {
        {"--rubric", "FILE",
         "A rubric, or its folder (default: the nearest rubric.yaml at or above here)", &rubric_},
        {"-j,--jobs", "N", "How many things to do at once (default: one per core)", &jobs_},
        {"--cxx", "COMPILER", "The compiler for students' C++: g++ (default) or clang++", &cxx_},
        {"--sandbox", "LAYER", "auto (default), bubblewrap, landlock, uid or none", &sandbox_},
        {"--cache-dir", "DIR", "Where built files and results are kept (default: ~/.cache/assay)",
         &cacheFolder_},
        {"--cache-limit", "MB", "The cache's largest size (default: 4096)", &cacheLimit_},
        {"--memory-cap", "MB", "The most that one job may hold, on a small machine", &memoryCap_},
        {"--no-shortcuts", "", "Compile and run in the plainest way; slower, with the same marks",
         &plain_},
    };
}

std::optional<fs::path> Settings::kitFolder() {
    const fs::path home = installation::program().parent_path().parent_path();
    return fs::exists(home / "assignment/rubric.yaml") ? std::optional(home.parent_path())
                                                       : std::nullopt;
}

Rubric Settings::rubric() const {
    fs::path file = rubric_;
    if (file.empty()) {
        const auto kit = kitFolder();
        file = kit ? *kit / ".assay/assignment/rubric.yaml" : findRubric();
    } else if (fs::is_directory(file)) {
        file /= "rubric.yaml";
    }
    Rubric rubric = loadRubric(file);
    if (const auto warning = encodingWarning(file)) std::cerr << printableLine(*warning) << '\n';
    return rubric;
}

GraderOptions Settings::graderOptions() const {
    GraderOptions options;
    if (!cacheFolder_.empty()) options.cacheFolder = cacheFolder_;
    if (!cacheLimit_.empty())
        options.cacheLimitMb = wholeNumber("--cache-limit", cacheLimit_, 1, 1 << 24);
    if (!memoryCap_.empty())
        options.memoryCapMb = wholeNumber("--memory-cap", memoryCap_, 256, 1 << 20);
    if (!jobs_.empty()) options.jobs = wholeNumber("--jobs", jobs_, 1, 512);
    if (!cxx_.empty()) options.cxx = cxx_;
    if (cxx_.empty() && !findProgram("g++") && findProgram("clang++")) options.cxx = "clang++";
    if (!sandbox_.empty() && sandbox_ != "auto") {
        const std::string name = sandbox_ == "bwrap" ? "bubblewrap" : sandbox_;
        requireChoice("--sandbox", name, namesOf(Layer{}));
        options.layer = enumNamed<Layer>(name);
    }
    if (plain_) options.shortcuts.clear();
    return options;
}

std::string Settings::commandLine(const Strings& words) const {
    const char* launcher = std::getenv("ASSAY_LAUNCHER");
    Strings line = {launcher != nullptr ? launcher : "assay"};
    append(line, words);
    if (!rubric_.empty()) append(line, {"--rubric", rubric_});
    if (!cxx_.empty()) append(line, {"--cxx", cxx_});
    for (std::string& word : line) word = shellWord(word);
    return join(line, " ");
}

std::int64_t wholeNumber(const std::string& option, const std::string& typed, std::int64_t least,
                         std::int64_t most) {
    const auto value = parseInteger(typed);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError(
        format("{} {}: give a whole number from {} to {}", option, typed, least, most));
}

void requireChoice(const std::string& option, const std::string& typed, const Strings& choices) {
    if (!has(choices, typed))
        throw InputError(format("{} {}: not known; {}", option, typed, suggest(typed, choices)));
}

void refuseCriteria(const Strings& only) {
    for (const std::string& id : only) {
        if (contains(id, "."))
            throw InputError("--only " + id + ": name a sheet or a problem here, not a criterion");
    }
}

void requireProtection(const Grader& grader, const GraderOptions& options) {
    if (grader.machine().sandbox().layer() != Layer::None || options.layer) return;
    throw GraderError(
        "nothing on this machine keeps submissions away from your files, so nothing was graded. "
        "`assay doctor` says how to fix that; `--sandbox none` runs them anyway");
}

}  // namespace assay
