#include "author/hidden_definitions.hpp"

#include "author/check_sources.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::set<std::string> usedByChecks(const std::vector<Definition>& definitions) {
    std::set<std::string> names;
    for (const Definition& definition : definitions) {
        // A macro at the top of a file, such as INSTANTIATE_TEST_SUITE_P, makes checks too.
        const bool makesChecks =
            definition.kind == Definition::Kind::Check ||
            (definition.afterName == 1 && definition.kind != Definition::Kind::Binding);
        if (!makesChecks) continue;
        for (const Token& token : definition.tokens) names.insert(token.text);
    }
    return reachableFrom(names, definitions);
}

// An adapter needs these, and they hold no inputs of their own.
bool isPlumbing(const Definition& definition) {
    if (definition.kind != Definition::Kind::Function) return !definition.mentionsAny({"{"});
    return !isOneOf(definition.at(definition.afterName + 1), {")", "void"});
}

}  // namespace

Strings findHiddenDefinitions(const fs::path& packaged, const Grader& grader,
                              const Checker& visible) {
    const Assignment& assignment = grader.workshop().assignment;
    std::vector<fs::path> shipped;
    for (const fs::path& file : filesUnder(packaged / Assignment::checksFolder)) {
        if (file.extension() != ".java") shipped.push_back(Assignment::checksFolder / file);
    }
    const std::vector<Definition> definitions = definitionsIn(assignment, shipped);
    std::set<std::string> bound;
    for (const Definition& definition : definitions) {
        if (definition.kind == Definition::Kind::Binding) bound.insert(definition.name);
    }
    const auto needed = reachableFrom(bound, definitions);
    const auto used = usedByChecks(definitionsIn(assignment, filesOfChecks(grader.checker())));
    const auto open = usedByChecks(definitionsIn(assignment, filesOfChecks(visible)));

    Strings found;
    for (const Definition& definition : definitions) {
        const bool isCheck = definition.kind == Definition::Kind::Check;
        const std::string name =
            isCheck ? format("{}.{}", definition.at(2), definition.at(4)) : definition.name;
        const bool isDeclaration =
            definition.kind == Definition::Kind::Type ||
            definition.kind == Definition::Kind::Binding ||
            (definition.kind == Definition::Kind::Function && definition.tokens.back().text == ";");
        const bool isSecret = isCheck
                                  ? !has(visible.names(), name)
                                  : used.contains(name) && !open.contains(name) && !isDeclaration &&
                                        !(needed.contains(name) && isPlumbing(definition));
        if (!isSecret) continue;
        found.push_back(
            format("{}:{}: {} is for hidden checks only, but the kit needs this file for a "
                   "binding; move it "
                   "to a file that no binding includes, and pass its values as arguments",
                   definition.file, definition.tokens[0].line, name));
    }
    return found;
}

}  // namespace assay
