#include "toolchain/bindings.hpp"

#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::vector<Definition> bindsIn(const std::string& text) {
    std::vector<Definition> binds = definitionsIn(text, "");
    std::erase_if(binds,
                  [](const Definition& one) { return one.kind != Definition::Kind::Binding; });
    return binds;
}

}  // namespace

Strings macrosForBinding(const std::string& text) {
    Strings macros;
    for (const Definition& bind : bindsIn(text)) {
        // Compilers differ on which line of a macro's use is its own.
        for (int line = bind.tokens.front().line;
             bind.at(3) == "::" && line <= bind.tokens.back().line; ++line)
            macros.push_back(format("ASSAY_IN_{}_{}=~, {},", line, bind.at(2), bind.name));
    }
    return macros;
}

bool bindsClasses(const std::string& text) { return contains(text, "ASSAY_BIND_CLASS"); }

std::vector<ProjectFile> bindingFiles(const Assignment& assignment, const Problem& problem,
                                      Language language, const Checker& checker) {
    const fs::path binding = Assignment::bindingOf(problem, language);
    std::vector<ProjectFile> files = assignment.harnessFiles({binding});
    if (!isHeaderFile(binding.string())) return files;
    std::string before, after;
    for (const std::string& macro : macrosForBinding(files[0].text))
        before += "#define " + replaceAll(macro, "=", " ") + "\n";
    for (const ProjectFile& file : files) {
        for (const Definition& bind : bindsIn(file.text)) {
            if (language == Language::C &&
                isOneOf(bind.at(0), {"ASSAY_BIND_LIST", "ASSAY_BIND_TREE"}))
                before += "#define ASSAY_C_PROJECT\n";
            if (bind.at(0) != "ASSAY_BIND_CLASS") continue;
            for (const ClassEntry& entry : checker.entries) {
                if (entry.owner == bind.name) after += entry.code + "\n";
            }
        }
    }
    if (before.empty() && after.empty()) return files;
    files[0].use = Use::Included;
    files.push_back({binding.parent_path() / Assignment::generatedBinding,
                     format("{}#include \"{}\"\n#ifndef ASSAY_DEBUG\n{}#endif\n", before,
                            binding.filename().string(), after),
                     FileOwner::Harness, Use::Compiled});
    return files;
}

}  // namespace assay
