#include "toolchain/cpp/secrecy.hpp"

#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

std::set<std::string> macrosOf(const std::string& text) {
    // Joined lines and digraphs can spell a directive too.
    const std::string plain = replaceAll(replaceAll(text, "\\\n", ""), "%:", "#");
    std::set<std::string> names;
    for (const std::vector<Token>& directive : tokenize(plain).directives) {
        if (directive.size() > 2 && directive[1].text == "define") names.insert(directive[2].text);
    }
    return names;
}

}  // namespace

bool hasReferenceFiles(const Project& project) {
    return std::ranges::any_of(project.files, &ProjectFile::isOfReference);
}

std::string shieldedText(const ProjectFile& secret, const Project& project,
                         const TemplateFiles& given) {
    std::set<std::string> macros;
    for (const ProjectFile& file : project.files) {
        if (file.owner == FileOwner::Student) macros.merge(macrosOf(file.text));
    }
    // A macro that the assignment defines too is legitimate, even in a student's file.
    Strings ours = {secret.text};
    for (const auto* texts : {&given.provided, &given.stubs}) {
        for (const auto& [path, text] : *texts) ours.push_back(text);
    }
    for (const std::string& text : macros.empty() ? Strings() : ours) {
        for (const std::string& name : macrosOf(text)) macros.erase(name);
    }
    std::string before, after;
    for (const std::string& name : namesIn(secret.text)) {
        if (!macros.contains(name)) continue;
        before += format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        after += format("\n#pragma pop_macro(\"{}\")\n", name);
    }
    return before.empty() ? secret.text : before + "#line 1\n" + secret.text + after;
}

bool embedsFiles(const std::string& text) {
    static const Pattern directive(
        R"((?mi)^(?:[^"\n]*[\s;:])?\.(?:incbin|include)\s*"|^\s*#\s*embed\b)");
    return static_cast<bool>(directive.search(text));
}

}  // namespace assay::cpp
