#include "intake/helpers.hpp"

#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t helperLimit = 39;

bool namesTheSame(const std::string& name, const std::string& wanted) {
    const auto left = parseSourceName(name);
    const auto right = parseSourceName(wanted);
    return left && right && left->stem == right->stem && left->isHeader == right->isHeader &&
           left->language == right->language;
}

class HelperSearch {
public:
    HelperSearch(Answer& answer, const Submission& submission, const TemplateFiles& given)
        : answer_(answer),
          submission_(submission),
          given_(given),
          fileLimit_(answer.files.size() + helperLimit) {}

    void followIncludes(std::size_t index) {
        const SourceFile file = answer_.files[index];
        std::string rewritten;
        std::size_t copied = 0;
        for (const Include& include : includesOf(file.text)) {
            if (!include.quoted && !mayBeInTree(include.name)) continue;
            const auto name = resolve(include.name, file);
            if (!name) continue;
            const fs::path folder = fs::path("/" + file.name).parent_path();
            rewritten += file.text.substr(copied, include.position - 1 - copied) + '"' +
                         fs::path("/" + *name).lexically_relative(folder).string() + '"';
            copied = include.position + include.name.size() + 1;
        }
        answer_.files[index].text = rewritten + file.text.substr(copied);
    }

    void followClassNames(std::size_t index) {
        const std::string code = lexSource(answer_.files[index].text).code;
        const std::string folder = folderOf(answer_.files[index].path);
        static const Pattern word(R"((class|interface|enum|record)?\s*\b([A-Z]\w*))");
        Strings declared;
        Strings used;
        for (const Match& match : word.searchAll(code))
            addOnce(match[1].empty() ? used : declared, match[2]);
        for (const std::string& type : used) {
            const std::string name = type + "." + rowOf(answer_.language).sourceEndings[0];
            const bool isGiven = !givenNamed(name, name).empty();
            const SubmittedSource* source =
                has(declared, type) || isGiven ? nullptr : nearest(name, folder);
            const bool declaresIt = source != nullptr && contains(source->text, type);
            if (declaresIt && findBy(answer_.files, &SourceFile::name, name) == nullptr)
                add(*source, name);
        }
    }

    // A file or folder beside it, of its own kind, that a line such as `import` or `require` names.
    void followImports(std::size_t index) {
        const SourceFile file = answer_.files[index];
        if (!isScriptName(file.name)) return;
        static const Pattern line(
            R"((?m)^[ \t]*(?:import|from|require\w*|source|use|\.)[ (].*|\brequire\(.*)"),
            word(R"([\w-]+)");
        Strings named;
        for (const Match& statement : line.searchAll(file.text)) {
            for (const Match& name : word.searchAll(statement[0])) addOnce(named, name[0]);
        }
        const std::string home = folderOf(file.path).empty() ? "" : folderOf(file.path) + "/";
        for (const SubmittedSource& source : submission_.sources) {
            const fs::path below = source.path.substr(std::min(home.size(), source.path.size()));
            if (!source.path.starts_with(home) || source.isBinary ||
                below.extension() != fs::path(file.name).extension() ||
                !has(named, below.begin()->stem().string()))
                continue;
            const std::string name = fs::path(file.name).parent_path() / below;
            if (given_.others.contains(name) || given_.stubs.contains(name) ||
                findBy(answer_.files, &SourceFile::name, name) != nullptr)
                continue;
            const std::size_t before = answer_.files.size();
            if (add(source, name); answer_.files.size() > before)
                answer_.files.back().use = Use::Data;
        }
    }

private:
    // Courses put their own folders on the include path, and students then use angle brackets.
    static bool mayBeInTree(const std::string& name) {
        return isHeaderFile(name) && !isSystemHeaderName(baseName(name)) &&
               !Pattern("^(?:bits|sys|ext|boost)/").search(name);
    }

    // The paths of the project's own files that the reference may mean, the likeliest first.
    Strings givenNamed(const std::string& reference, const std::string& from) const {
        Strings paths;
        for (const auto& [path, text] : given_.provided) paths.push_back(path);
        for (const SourceFile& file : answer_.files) addOnce(paths, file.name);
        for (const auto& [path, text] : given_.stubs) {
            if (isHeaderFile(path)) addOnce(paths, path);
        }
        const std::string name = baseName(reference);
        std::erase_if(paths, [&](const std::string& path) {
            return lowerCase(baseName(path)) != lowerCase(name) &&
                   !namesTheSame(baseName(path), name);
        });
        const std::string beside = (fs::path(from).parent_path() / reference).lexically_normal();
        std::ranges::stable_sort(paths, {}, [&](const std::string& path) {
            return std::tuple(path != beside, baseName(path) != name,
                              lowerCase(baseName(path)) != lowerCase(name),
                              -static_cast<int>(sharedEnding(path, reference)));
        });
        return paths;
    }

    // The latest file of that name, and of those the nearest to the one that refers to it.
    const SubmittedSource* nearest(const std::string& reference, const std::string& folder) const {
        const std::string exact = (fs::path(folder) / reference).lexically_normal();
        const std::string name = baseName(reference);
        const auto distance = [&](const SubmittedSource& source) {
            return std::tuple(-static_cast<std::int64_t>(source.attempt), source.path != exact,
                              baseName(source.path) != name, folderOf(source.path) != folder,
                              isInBuildFolder(source.path));
        };
        const std::string stem = lowerCase(name.substr(0, name.find('.')));
        const SubmittedSource* best = nullptr;
        for (const SubmittedSource& source : submission_.sources) {
            if (!contains(lowerCase(source.path), stem) ||
                !namesTheSame(baseName(source.path), name))
                continue;
            if (best == nullptr || distance(source) < distance(*best)) best = &source;
        }
        return best;
    }

    SourceFile* add(const SubmittedSource& source, std::string name) {
        if (SourceFile* known = findBy(answer_.files, &SourceFile::path, source.path)) return known;
        if (answer_.files.size() >= fileLimit_) return nullptr;
        while (findBy(answer_.files, &SourceFile::name, name) != nullptr ||
               given_.provided.contains(name)) {
            name.insert(0, "_");
        }
        answer_.notes.push_back(helperNote(source.path));
        return &answer_.files.emplace_back(
            SourceFile{name, source.path, source.text, Use::Compiled, source.attempt});
    }

    void noteIfEdited(const std::string& provided, const SubmittedSource* own) {
        const auto ours = given_.provided.find(provided);
        // A header that students write for another problem is theirs to edit, so it gets no note.
        if (own == nullptr || ours == given_.provided.end() ||
            given_.ownedElsewhere.contains(provided) || trim(own->text) == trim(ours->second))
            return;
        addOnce(answer_.notes, format("{} differs from the provided {}; the original was used.",
                                      own->path, provided));
    }

    std::optional<std::string> resolve(const std::string& typed, const SourceFile& from) {
        const std::string reference = replaceAll(typed, "\\", "/");
        const std::string name = baseName(reference);
        const SubmittedSource* own = nearest(reference, folderOf(from.path));
        const bool hasOwn = own != nullptr && lowerCase(baseName(own->path)) == lowerCase(name);
        for (const std::string& path : givenNamed(reference, from.name)) {
            if (hasOwn && lowerCase(baseName(path)) != lowerCase(name)) continue;
            noteIfEdited(path, own);
            // A source that is included, as a template's often is, may not compile alone.
            SourceFile* known = findBy(answer_.files, &SourceFile::name, path);
            if (known != nullptr && known->use == Use::Compiled) known->use = Use::IfNeeded;
            return path;
        }
        const std::size_t before = answer_.files.size();
        SourceFile* helper =
            own != nullptr && !reference.starts_with('/') ? add(*own, safeFileName(name)) : nullptr;
        if (helper == nullptr) return std::nullopt;
        if (answer_.files.size() > before) helper->use = Use::Included;
        std::string staged = helper->name;
        if (parseSourceName(name)->isHeader) addImplementation(name, folderOf(own->path));
        return staged;
    }

    void addImplementation(const std::string& header, const std::string& folder) {
        const std::string name =
            header.substr(0, header.rfind('.') + 1) + rowOf(answer_.language).sourceEndings[0];
        const SubmittedSource* source = nearest(name, folder);
        const auto isGiven = [&](const auto& file) {
            return namesTheSame(baseName(file.first), name);
        };
        if (source != nullptr && std::ranges::none_of(given_.stubs, isGiven) &&
            std::ranges::none_of(given_.provided, isGiven)) {
            add(*source, safeFileName(name));
        }
    }

    Answer& answer_;
    const Submission& submission_;
    const TemplateFiles& given_;
    std::size_t fileLimit_;
};

}  // namespace

std::string helperNote(const std::string& path) { return format("Used the helper {}.", path); }

void addHelpers(Answer& answer, const Submission& submission, const TemplateFiles& given,
                std::size_t first) {
    HelperSearch search(answer, submission, given);
    for (std::size_t index = first; index < answer.files.size(); ++index) {
        if (rowOf(answer.language).references == References::ByImport) {
            search.followImports(index);
            continue;
        }
        if (answer.files[index].use == Use::Data || answer.files[index].use == Use::Binary)
            continue;
        if (rowOf(answer.language).references == References::ByInclude) {
            search.followIncludes(index);
        } else {
            search.followClassNames(index);
        }
    }
}

}  // namespace assay
