#include "toolchain/cpp/duplicates.hpp"

#include "source/definitions.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/symbols.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay::cpp {
namespace {

constexpr std::size_t mostDuplicates = 8;

// Only a whole program's main is run, and names with two underscores are the compiler's.
bool canMatter(const Problem& problem, const std::string& symbol) {
    return symbol == "main" ? problem.program.has_value() : !symbol.starts_with("__");
}

// The text of each definition that the unit sees and that could have made the symbol.
std::set<std::string> originsOf(const std::string& symbol, const ProjectFile& unit,
                                const Project& project) {
    const Strings parts = split(qualifiedNameOf(symbol), "::");
    std::set<std::string> texts;
    for (const ProjectFile* file : reachedFrom(unit, project)) {
        for (const Definition& one : definitionsIn(file->text, "")) {
            if (one.body == 0 || !has(parts, one.name)) continue;
            texts.insert(wordsOf(one.tokens));
        }
    }
    return texts;
}

// The linker takes any copy of an inline function, so copies of different code are duplicates.
bool isOtherCode(const std::string& symbol, const Definer& one, const Definer& other,
                 const Project& project) {
    const auto left = originsOf(symbol, *one.file, project),
               right = originsOf(symbol, *other.file, project);
    return !left.empty() && !right.empty() && std::ranges::find_first_of(left, right) == left.end();
}

}  // namespace

std::vector<Definer> suspectedDuplicates(const Problem& problem, const Project& project) {
    std::set<std::string> linked;
    std::vector<const ProjectFile*> included;
    for (const ProjectFile& file : project.files) {
        if (file.use != Use::Compiled) continue;
        append(included, reachedFrom(file, project));
        if (file.owner == FileOwner::Student) linked.merge(externalDefinitionsIn(file.text));
    }
    std::vector<Definer> suspects;
    for (const ProjectFile& file : project.files) {
        if (file.use != Use::IfNeeded || file.owner != FileOwner::Student || has(included, &file))
            continue;
        Strings names;
        for (const std::string& name : externalDefinitionsIn(file.text)) {
            if (linked.contains(name) && canMatter(problem, name)) names.push_back(name);
        }
        if (!names.empty()) suspects.push_back({&file, names, false});
    }
    return suspects;
}

bool mayRepeatProvided(const ProjectFile& file, const Project& project) {
    const std::set<std::string> own = externalDefinitionsIn(file.text);
    return std::ranges::any_of(project.files, [&](const ProjectFile& other) {
        return other.owner == FileOwner::Provided && other.use == Use::Compiled &&
               definesAnyOf(other.text, own);
    });
}

void noteDuplicates(const Problem& problem, const Project& project,
                    const std::vector<Definer>& definers, Build& build) {
    std::map<std::string, std::vector<const Definer*>> bySymbol;
    for (const Definer& definer : definers) {
        for (const std::string& symbol : definer.symbols) {
            if (canMatter(problem, symbol)) bySymbol[symbol].push_back(&definer);
        }
    }
    for (const Definer& definer : definers) {
        for (const std::string& symbol : definer.inlineSymbols) {
            std::vector<const Definer*>& files = bySymbol[symbol];
            if (files.empty() || isOtherCode(symbol, *files[0], definer, project))
                files.push_back(&definer);
        }
    }
    std::set<std::vector<const Definer*>> seen;
    for (const auto& [symbol, files] : bySymbol) {
        if (files.size() < 2) continue;
        const ProjectFile& used = *files[0]->file;
        const bool isOwn = used.owner == FileOwner::Student;
        Duplicate duplicate{shorten(printableLine(qualifiedNameOf(symbol)), 100), used.path};
        for (const Definer* other : files) {
            if (other != files[0] && other->file->owner == FileOwner::Student &&
                (isOwn || other->isLinked))
                duplicate.others.push_back(other->file->path);
        }
        if (duplicate.others.empty() || !files[0]->isLinked || seen.size() >= mostDuplicates ||
            !seen.insert(files).second)
            continue;
        if (isOwn) {
            build.duplicates.push_back(duplicate);
        } else {
            build.flags.push_back(
                {DoubtKind::DefinedTwice,
                 {duplicate.name, "the provided " + used.path, join(duplicate.others, " and ")}});
        }
    }
}

}  // namespace assay::cpp
