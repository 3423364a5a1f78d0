#include "author/hidden_definitions.hpp"

#include "assignment/command_files.hpp"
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

bool holdsInputs(const Definition& definition) {
    int values = 0;
    for (const Token& token : definition.tokens) {
        const bool isText = token.text[0] == '"' || token.text[0] == '\'';
        const bool isNumber = isDigit(token.text[token.text[0] == '.' ? 1 : 0]);
        // A lone integer or word is a setting, but a decimal or several lines may be a whole input.
        if (isText || isNumber) values += contains(token.text, isText ? "\n" : ".") ? 2 : 1;
    }
    return values >= 2;
}

// What an adapter needs has to stay, unless it has the inputs in it.
bool givesTestsAway(const Definition& definition, bool adapterNeedsIt) {
    switch (definition.kind) {
        case Definition::Kind::Binding:
            return false;
        case Definition::Kind::Type:
            return definition.at(0) != "enum" && definition.mentionsAny({"{"}) &&
                   holdsInputs(definition) &&
                   (!adapterNeedsIt || definition.mentionsAny({"static"}));
        case Definition::Kind::Function:
            if (definition.tokens.back().text == ";" && !holdsInputs(definition)) return false;
            return !adapterNeedsIt ||
                   (holdsInputs(definition) &&
                    isOneOf(definition.at(definition.afterName + 1), {")", "void"}));
        default:
            return !adapterNeedsIt || (holdsInputs(definition) && definition.mentionsAny({"{"}));
    }
}

}  // namespace

Strings findHiddenDefinitions(const fs::path& packaged, const Grader& grader,
                              const Checker& visible) {
    const Assignment& assignment = grader.assignment();
    // A suite is shipped without its hidden tests.
    std::vector<fs::path> shipped, suites = filesOfSuites(assignment);
    // A command's files are shipped only if it is visible.
    for (const Problem& problem : assignment.rubric().problems) {
        for (const CourseCommand& command : problem.commands) {
            for (const auto& [path, file] : filesOf(assignment, problem, command))
                suites.push_back(file);
        }
    }
    for (const fs::path& file : filesUnder(packaged / Assignment::checksFolder)) {
        if (has(suites, Assignment::checksFolder / file)) continue;
        const LanguageRow* language = languageOfFile(file.string());
        if (language != nullptr ? language->references == References::ByInclude
                                : !has(file, "data"))
            shipped.push_back(Assignment::checksFolder / file);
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
        const bool isSecret = isCheck ? !has(visible.names(), name)
                                      : used.contains(name) && !open.contains(name) &&
                                            givesTestsAway(definition, needed.contains(name));
        if (!isSecret) continue;
        const char* remedy = needed.contains(name)
                                 ? "let the hidden check pass its values as arguments"
                                 : "move it to a file that no binding includes";
        found.push_back(
            format("{}:{}: {} is for hidden checks only, but students can read a binding and all "
                   "that it includes; {}",
                   definition.file, definition.tokens[0].line, name, remedy));
    }
    return found;
}

}  // namespace assay
