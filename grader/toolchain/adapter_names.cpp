#include "toolchain/adapter_names.hpp"

#include "source/definitions.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using Names = std::set<std::string>;

std::string newNameOf(const std::string& name) { return "assayAdapter_" + name; }

// Leaves out names that the text only declares, and members of classes.
Names namesDefinedIn(const std::string& text) {
    Names names;
    for (const Definition& one : definitionsIn(text, "")) {
        const bool isVariable = one.kind == Definition::Kind::Variable && one.at(0) != "extern";
        const bool hasBody = one.mentionsAny({"{", "=", "typedef", "define"});
        if ((isVariable || hasBody) && one.kind != Definition::Kind::Binding &&
            one.tokens[one.afterName - 1].isName() &&
            !isOneOf(one.at(one.afterName - 2), {"::", "operator"}))
            names.insert(one.name);
        for (std::size_t at = 1;
             has(Strings{one.at(0), one.at(1)}, "enum") && at < one.tokens.size(); ++at) {
            if (isOneOf(one.at(at - 1), {"{", ","})) names.insert(one.at(at));
        }
    }
    return names;
}

bool bindsPlainly(const Definition& bind) {
    return isOneOf(bind.at(0), {"ASSAY_BIND", "ASSAY_BIND_AS"}) && bind.at(3) != "::";
}

bool isQualified(const std::vector<Token>& tokens, std::size_t at) {
    return at > 1 && tokens[at - 1].text == "::" && tokens[at - 2].isName() &&
           tokens[at - 2].text != "return";
}

// An adapter may be an overload of the very function that it calls, or be in a namespace.
void keepNamesThatMayBeMeant(const std::string& text, Names& clashes) {
    for (const Definition& one : definitionsIn(text, "")) {
        const bool isBinding = one.kind == Definition::Kind::Binding;
        for (std::size_t at = 0; at < one.tokens.size(); ++at) {
            const bool isOverloaded =
                one.kind == Definition::Kind::Function && at > one.afterName &&
                one.at(at) == one.name && one.at(at + 1) == "(" &&
                !isOneOf(one.at(at - 1), {".", "->"}) && !isQualified(one.tokens, at);
            if (isOverloaded || (isBinding && !bindsPlainly(one)) ||
                (isQualified(one.tokens, at) && one.at(at - 2) != "std"))
                clashes.erase(one.at(at));
        }
    }
}

std::string renamed(std::string text, const Names& clashes) {
    const std::vector<Definition> definitions = definitionsIn(text, "");
    std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> edits;
    for (const Definition& one : definitions) {
        const bool isBinding = one.kind == Definition::Kind::Binding;
        if (isBinding && clashes.contains(one.name)) {
            for (const Token& token : one.tokens)
                edits[token.position] = {token.text.size(), token.blanked()};
            edits[one.tokens[0].position].second = format(
                R"(ASSAY_BIND_POINTER_({0}, {0}, &::{1}, "");)", one.name, newNameOf(one.name));
        }
        for (std::size_t at = 0; !isBinding && at < one.tokens.size(); ++at) {
            if (clashes.contains(one.at(at)) &&
                findBy(one.members, &Definition::name, one.at(at)) == nullptr &&
                !isOneOf(one.at(at - 1), {".", "->"}) && !isQualified(one.tokens, at))
                edits[one.tokens[at].position] = {one.at(at).size(), newNameOf(one.at(at))};
        }
    }
    for (const auto& [position, edit] : edits) text.replace(position, edit.first, edit.second);
    return text;
}

}  // namespace

void renameClashingAdapters(Project& project, const TemplateFiles& given) {
    if (rowOf(project.language).references != References::ByInclude) return;
    Names ours, theirs, clashes;
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Harness) ours.merge(namesDefinedIn(file.text));
    }
    for (const ProjectFile& file : project.files) {
        const auto isMentioned = [&](const std::string& name) { return contains(file.text, name); };
        if (file.owner == FileOwner::Student && languageOfFile(file.path) != nullptr &&
            std::ranges::any_of(ours, isMentioned))
            theirs.merge(namesDefinedIn(file.text));
    }
    std::ranges::set_intersection(ours, theirs, std::inserter(clashes, clashes.end()));
    if (clashes.empty()) return;
    // What the template declares is shared on purpose.
    for (const auto* texts : {&given.provided, &given.stubs}) {
        for (const auto& [path, text] : *texts) {
            for (const Definition& one : definitionsIn(text, path)) clashes.erase(one.name);
        }
    }
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Harness) keepNamesThatMayBeMeant(file.text, clashes);
    }
    std::string forDebugging;
    for (const std::string& name : clashes)
        forDebugging += format("#define {}(...) {}(__VA_ARGS__)\n", name, newNameOf(name));
    for (ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Harness || clashes.empty()) continue;
        file.text = renamed(file.text, clashes);
        // The calls that `assay debug` repeats have the old names.
        if (file.use == Use::Compiled)
            file.text += "\n#ifdef ASSAY_DEBUG\n" + forDebugging + "#endif\n";
    }
}

}  // namespace assay
