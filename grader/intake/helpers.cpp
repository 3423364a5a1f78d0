#include "intake/helpers.hpp"

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t fileLimit = 40;

bool namesTheSame(const std::string& name, const std::string& wanted) {
    const auto left = parseSourceName(name);
    const auto right = parseSourceName(wanted);
    return left && right && left->stem == right->stem && left->isHeader == right->isHeader &&
           left->language == right->language;
}

class HelperSearch {
public:
    HelperSearch(Answer& answer, const Submission& submission, const TemplateFiles& given)
        : answer_(answer), submission_(submission), given_(given) {}

    void followIncludes(std::size_t index) {
        const std::string original = answer_.files[index].text;
        const std::string folder = folderOf(answer_.files[index].path);
        std::string rewritten;
        std::size_t copied = 0;
        for (const Include& include : includesOf(original)) {
            const auto name = include.quoted ? resolve(include.name, folder) : std::nullopt;
            if (!name) continue;
            rewritten += original.substr(copied, include.position - copied) + *name;
            copied = include.position + include.name.size();
        }
        answer_.files[index].text = rewritten + original.substr(copied);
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
            const SubmittedSource* source =
                has(declared, type) ? nullptr : nearest(type + ".java", folder);
            const bool declaresIt = source != nullptr && contains(source->text, type);
            if (declaresIt && findBy(answer_.files, &SourceFile::name, type + ".java") == nullptr)
                add(*source, type + ".java");
        }
    }

private:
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
        if (answer_.files.size() == fileLimit) return nullptr;
        while (findBy(answer_.files, &SourceFile::name, name) != nullptr ||
               given_.provided.contains(name)) {
            name.insert(0, "_");
        }
        answer_.notes.push_back(format("Used the helper {}.", source.path));
        return &answer_.files.emplace_back(
            SourceFile{name, source.path, source.text, true, source.attempt});
    }

    std::optional<std::string> resolve(const std::string& typed, const std::string& folder) {
        const std::string reference = replaceAll(typed, "\\", "/");
        const std::string name = baseName(reference);
        const SubmittedSource* own = nearest(reference, folder);
        const bool hasOwn = own != nullptr && lowerCase(baseName(own->path)) == lowerCase(name);
        for (const auto& [provided, text] : given_.provided) {
            if (lowerCase(provided) != lowerCase(name) && (hasOwn || !namesTheSame(provided, name)))
                continue;
            if (own != nullptr && trim(own->text) != trim(text)) {
                addOnce(answer_.notes,
                        format("{} differs from the provided {}; the original was used.", own->path,
                               provided));
            }
            return provided;
        }
        SourceFile* helper =
            own != nullptr && !reference.starts_with('/') ? add(*own, safeFileName(name)) : nullptr;
        if (helper == nullptr) return std::nullopt;
        helper->compiled = helper == answer_.files.data();
        std::string staged = helper->name;
        if (parseSourceName(name)->isHeader) addImplementation(name, folderOf(own->path));
        return staged;
    }

    void addImplementation(const std::string& header, const std::string& folder) {
        const std::string name = header.substr(0, header.rfind('.')) + ".cpp";
        const SubmittedSource* source = nearest(name, folder);
        const auto isGiven = [&](const auto& file) { return namesTheSame(file.first, name); };
        if (source != nullptr && std::ranges::none_of(given_.stubs, isGiven) &&
            std::ranges::none_of(given_.provided, isGiven)) {
            add(*source, safeFileName(name));
        }
    }

    Answer& answer_;
    const Submission& submission_;
    const TemplateFiles& given_;
};

}  // namespace

void addHelpers(Answer& answer, const Submission& submission, const TemplateFiles& given) {
    HelperSearch search(answer, submission, given);
    for (std::size_t index = 0; index < answer.files.size(); ++index) {
        if (answer.language == Language::Cpp) {
            search.followIncludes(index);
        } else {
            search.followClassNames(index);
        }
    }
}

}  // namespace assay
