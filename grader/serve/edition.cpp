#include "serve/edition.hpp"

#include <md4c-html.h>

#include "author/package.hpp"
#include "course/time_zone.hpp"
#include "intake/archive.hpp"
#include "toolchain/installation.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::array assignmentFolders = {Assignment::templateFolder, Assignment::referenceFolder,
                                          Assignment::checksFolder};

std::string htmlOfMarkdown(const std::string& text) {
    std::string html;
    md_html(
        text.data(), text.size(),
        [](const char* piece, MD_SIZE size, void* out) {
            static_cast<std::string*>(out)->append(piece, size);
        },
        &html, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0);
    return html;
}

bool shareToolkit(Language left, Language right) {
    return rowOf(left).toolkit == rowOf(right).toolkit;
}

// One for each toolkit, as each has a kit of its own.
std::vector<Language> kitLanguagesOf(const Rubric& rubric) {
    std::vector<Language> found;
    for (const Problem& problem : rubric.problems) {
        for (const Deliverable& asked : problem.deliverables) {
            const auto isAlike = [&](Language one) { return shareToolkit(one, asked.language); };
            if (!problem.isAllManual() && std::ranges::none_of(found, isAlike))
                found.push_back(asked.language);
        }
    }
    if (found.empty()) found.push_back(rubric.problems.at(0).deliverables.at(0).language);
    return found;
}

Strings problemsIn(const Rubric& rubric, Language language) {
    const auto isAlike = [&](const Deliverable& one) {
        return shareToolkit(one.language, language);
    };
    Strings ids;
    for (const Problem& problem : rubric.problems) {
        if (problem.isAllManual() || std::ranges::any_of(problem.deliverables, isAlike))
            ids.push_back(problem.id);
    }
    return ids;
}

Rubric rubricToServe(const ServeOptions& options) {
    Rubric rubric = loadRubric(options.rubric);
    checkTimeZone(rubric);
    for (const char* folder : assignmentFolders) {
        if (isWithin(options.inbox, rubric.folder() / folder))
            throw InputError(format("{}: is within {}/, which is the assignment's; move it",
                                    options.inbox.string(), folder));
    }
    return rubric;
}

}  // namespace

Edition::Edition(const ServeOptions& options)
    : folder_(options.inbox / ".editions"), assignment_(rubricToServe(options)) {
    Grader grader(wholeRubric(), options.grader, options.only);
    if (grader.machine().sandbox().layer() == Layer::None)
        throw InputError(
            "a server runs strangers' code beside everybody's work, so it needs a sandbox, and has "
            "none. `assay doctor` says how to get one");
    for (const std::string& secret : options.secrets()) grader.machine().sandbox().hide(secret);
    rubric_ = grader.rubric();

    const std::vector<Language> languages = kitLanguagesOf(rubric_);
    for (const Language language : languages) {
        const std::string suffix = languages.size() > 1 ? "-" + nameOf(language) : "";
        const Strings ids = problemsIn(rubric_, language);
        std::optional<Grader> part;
        if (ids.size() < rubric_.problems.size()) part.emplace(wholeRubric(), options.grader, ids);
        addKit(part ? *part : grader, language, suffix);
    }

    Rubric practice = visiblePart(rubric_);
    practice.late.reset();
    practice.checksPerHour.reset();
    const fs::path prepared = practiceRubric().parent_path();
    writePreparedAssignment(prepared, grader, practice,
                            buildCheckerWithOnly(grader.assignment(), grader.machine(),
                                                 grader.checker(), allChecks(practice)));
    id_ = Hasher().add({hashOfFolder(prepared), installation::version()}).hex();
}

void Edition::addKit(Grader& grader, Language language, const std::string& suffix) {
    const fs::path kit = folder_.path() / ("kit" + suffix);
    writeKit(grader, kit, language);
    std::vector<PackedFile> starter;
    for (const std::string& name : filesOfAssignmentIn(kit)) {
        if (name.starts_with(".assay/")) continue;
        starter.push_back({name, readFile(kit / name), isExecutable(kit / name)});
        if (!files_.emplace(name, kit / name).second || contains(name, "/")) continue;
        const std::string extension = lowerCase(fs::path(name).extension().string());
        if (extension == ".md")
            handouts_.push_back({name, htmlOfMarkdown(decodeText(starter.back().bytes).text)});
        if (isOneOf(extension, {".pdf", ".html"})) downloads_.push_back({name, name});
    }
    const std::string which = suffix.empty() ? "" : format(" ({})", rowOf(language).title);
    const auto offer = [&](const std::string& stem, const std::string& label,
                           const std::string& bytes) {
        const std::string name = stem + suffix + ".zip";
        writeFile(files_[name] = folder_.path() / name, bytes);
        downloads_.push_back({name, label});
    };
    offer("starter", "Starter files" + which, pack("starter.zip", starter));
    offer("kit", "The same, with ./assay check for Linux" + which, zipFolder(kit));
}

fs::path Edition::fileNamed(const std::string& name) const {
    const auto found = files_.find(name);
    return found == files_.end() ? fs::path() : found->second;
}

std::string stampOfAssignment(const fs::path& rubric) {
    Hasher stamp;
    stamp.add(readFile(rubric));
    for (const char* name : assignmentFolders) {
        const fs::path folder = fs::absolute(rubric).parent_path() / name;
        for (const fs::path& file : filesUnder(folder))
            stamp.add({file, identityOf(folder / file)});
    }
    return stamp.hex();
}

}  // namespace assay
