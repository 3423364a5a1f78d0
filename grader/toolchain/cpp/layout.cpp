#include "toolchain/cpp/layout.hpp"

#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

constexpr const char* cppView = "project-as-cpp";
constexpr const char* quotedView = ".view/quoted";

Strings includeFolders(const Project& project) {
    Strings folders = {""};
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Harness || !isHeaderFile(file.path)) continue;
        for (std::string up = folderOf(file.path); !up.empty(); up = folderOf(up))
            addOnce(folders, up);
    }
    return folders;
}

// Empty if the file is not in the folder.
std::string nameWithin(const std::string& folder, const ProjectFile& file) {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    const bool isWithin = file.owner != FileOwner::Harness && file.path.starts_with(prefix);
    return isWithin ? file.path.substr(prefix.size()) : "";
}

bool hidesLibrary(const std::string& folder, const Project& project) {
    return std::ranges::any_of(project.files, [&](const ProjectFile& file) {
        return isHeaderFile(file.path) && isSystemHeaderName(nameWithin(folder, file));
    });
}

std::string viewOf(const std::string& folder) {
    return ".view/" + replaceAll(folder, "/", ".") + "-";
}

// A folder with a file named like a library header goes on the include path only as a "view": a
// folder of its other files. That file is then found only by an include in quotes.
void addViews(const Project& project, const std::string& home, TemplateFiles::Texts& files) {
    for (const std::string& folder : includeFolders(project)) {
        for (const ProjectFile& file :
             hidesLibrary(folder, project) ? project.files : std::vector<ProjectFile>()) {
            const std::string name = nameWithin(folder, file);
            if (name.empty()) continue;
            const fs::path place =
                fs::path(isSystemHeaderName(name) ? quotedView : viewOf(folder)) / name;
            std::string text =
                format("#include \"{}\"\n",
                       fs::path(file.path).lexically_relative(place.parent_path()).string());
            // g++'s own limits.h looks for the C library's among the quoted ones too.
            if (name == "limits.h")
                text = format(
                    "#ifdef _GCC_NEXT_LIMITS_H\n#include_next <limits.h>\n#else\n{}#endif\n", text);
            files.try_emplace(home / place, text);
        }
    }
}

}  // namespace

std::string respelledForCpp(const std::string& text) {
    static const Pattern word(R"(\w+)");
    static const Pattern reserved(
        "new|delete|class|this|template|typename|private|public|protected|friend|virtual|"
        "operator|namespace|using|try|catch|throw|explicit|export|mutable|concept|requires");
    static const Pattern ownBool(R"(typedef[^;]*\bbool\s*;)");
    static const Pattern sizedParameter(R"(\w\s*(\[\s*(?:static\s+)?\w+\s*\])\s*[,)])");
    static const std::map<std::string, std::string> spellings = {
        {"restrict", "__restrict"},          {"_Bool", "bool"},       {"_Noreturn", ""},
        {"_Static_assert", "static_assert"}, {"_Alignas", "alignas"}, {"register", ""}};
    const std::string code = lexSource(text).code;
    if (contains(code, "__cplusplus")) return text;
    std::string plain = text;
    std::size_t bodyDepth = 0, scanned = 0;
    for (const Match& match : sizedParameter.searchAll(code)) {
        for (; scanned < match.position; ++scanned)
            bodyDepth += code[scanned] == '{' ? 1 : code[scanned] == '}' ? -1 : 0;
        const std::size_t at = code.find('[', match.position) + 1;
        if (bodyDepth == 0) plain.replace(at, match[1].size() - 2, match[1].size() - 2, ' ');
    }
    // C++ has no grid[rows][columns], but what is passed is the same pointer.
    static const Pattern head(R"(\([^(){};]*\))"), table(R"(\[\s*\w*\s*\](?:\s*\[\s*(\w+)\s*\])+)");
    for (const Match& parameters : head.searchAll(code)) {
        for (const Match& sizes : table.searchAll(parameters[0])) {
            if (!Pattern(R"(\w\s+)" + sizes[1] + R"(\s*,)").search(parameters[0])) continue;
            plain.replace(parameters.position + sizes.position + 1, sizes[0].size() - 2,
                          sizes[0].size() - 2, ' ');
        }
    }
    const bool hasOwnBool = static_cast<bool>(ownBool.search(code));
    std::string respelled;
    std::size_t copied = 0;
    for (const Match& match : word.searchAll(lexSource(plain).code)) {
        const auto spelling = spellings.find(match[0]);
        const bool isTaken = reserved.fullMatch(match[0]) ||
                             (hasOwnBool && isOneOf(match[0], {"bool", "true", "false"}));
        if (!isTaken && spelling == spellings.end()) continue;
        respelled += plain.substr(copied, match.position - copied) +
                     (isTaken ? match[0] + "_" : spelling->second);
        copied = match.position + match[0].size();
    }
    return respelled + plain.substr(copied);
}

TemplateFiles::Texts stagedFiles(const Project& project) {
    TemplateFiles::Texts files;
    for (const ProjectFile& file : project.files) {
        files[stagedPath(file)] = file.text;
        if (project.headerLanguage != Language::C || file.owner == FileOwner::Harness ||
            !isHeaderFile(file.path))
            continue;
        files[format("{}/{}", cppView, file.path)] =
            format("extern \"C\" {{\n#line 1 \"{}\"\n{}\n}}\n", stagedPath(file),
                   respelledForCpp(file.text));
    }
    addViews(project, "project", files);
    if (project.headerLanguage == Language::C) addViews(project, cppView, files);
    return files;
}

fs::path stageInCache(Project project, Cache& cache) {
    for (ProjectFile& file : project.files) {
        const fs::path home = file.owner == FileOwner::Harness   ? ""
                              : file.owner == FileOwner::Student ? Assignment::referenceFolder
                                                                 : Assignment::templateFolder;
        file.text.insert(0, format("#line 1 \"{}\"\n", (home / file.path).string()));
    }
    const TemplateFiles::Texts files = stagedFiles(project);
    Strings key;
    for (const auto& [path, text] : files) append(key, {path, text});
    return cache.obtain("tree", key, [&](const fs::path& folder) {
        for (const auto& [path, text] : files) writeFile(folder / path, text);
    });
}

Strings includeFlags(const Project& project, const std::string& unit, const fs::path& root) {
    const bool needsView =
        project.headerLanguage == Language::C && Compiler::languageFlags(unit).back() != "c";
    const fs::path home = root / (needsView ? cppView : "project");
    Strings flags;
    for (const std::string& header : project.impliedHeaders) {
        if (header.ends_with(".h") || Compiler::languageFlags(unit).back() != "c")
            append(flags, {"-include", header});
    }
    bool hasViews = false;
    for (const std::string& folder : includeFolders(project)) {
        const bool hides = hidesLibrary(folder, project);
        append(flags, {"-I", home / (hides ? viewOf(folder) : folder)});
        hasViews = hasViews || hides;
    }
    if (hasViews) append(flags, {"-iquote", home / quotedView});
    return flags;
}

std::vector<const ProjectFile*> reachedFrom(const ProjectFile& file, const Project& project) {
    std::vector<const ProjectFile*> reached = {&file};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Include& include : includesOf(reached[next]->text)) {
            for (const ProjectFile& other : project.files) {
                if (baseName(other.path) == baseName(include.name)) addOnce(reached, &other);
            }
        }
    }
    return reached;
}

bool usesFramework(const ProjectFile& file, const Project& project) {
    return project.framework &&
           std::ranges::any_of(reachedFrom(file, project), [](const ProjectFile* reached) {
               return contains(reached->text, Framework::header);
           });
}

bool dependsOnStudent(const ProjectFile& file, const Project& project, const Deliverable& asked) {
    if (!file.isFixed()) return true;
    Project fixed = project;
    std::erase_if(fixed.files, [](const ProjectFile& one) { return !one.isFixed(); });
    // Goes by the rubric's list of files, so that the result is the same for every answer.
    const auto isStudents = [&](const Include& include) {
        const std::string name = baseName(include.name);
        const auto isIt = [&](const ProjectFile& one) { return baseName(one.path) == name; };
        const auto listsIt = [&](const std::string& listed) {
            return isGlob(listed) ? include.quoted && !include.name.starts_with("assay") &&
                                        matchesGlob(baseName(listed), name) &&
                                        std::ranges::none_of(fixed.files, isIt)
                                  : baseName(listed) == name;
        };
        const auto isOwnHeader = [&](const ProjectFile& one) {
            return isIt(one) && !one.isFixed() && asked.lists(one.path);
        };
        return std::ranges::any_of(asked.files, listsIt) ||
               std::ranges::any_of(project.files, isOwnHeader);
    };
    return std::ranges::any_of(reachedFrom(file, fixed), [&](const ProjectFile* reached) {
        return std::ranges::any_of(includesOf(reached->text), isStudents);
    });
}

}  // namespace assay::cpp
