#pragma once

#include "toolchain/toolkit.hpp"

namespace assay {

using AssetValues = std::map<std::string, std::string>;

/// What is known of a toolkit without running it.
struct ToolkitRow {
    std::string name;
    std::unique_ptr<Toolkit> (*make)(const Assignment&, const Machine&);
    /// The program that it needs, given `--cxx`.
    std::string (*compiler)(const std::string& cxx);
    std::string remedy;      ///< for a machine that lacks that
    Strings libraryFolders;  ///< what a kit needs of lib/assay/
    /// What the workflows of a kit, and the set-up of an autograder, need to install it.
    AssetValues (*assetValues)(const Rubric&);
};

/// The first is the toolkit of the checks themselves.
const std::vector<ToolkitRow>& toolkitTable();
const ToolkitRow& toolkitRowOf(Language language);

/// Those of the language's toolkit, and of the rubric's `packages`.
AssetValues assetValuesFor(const Rubric& rubric, Language language);

/// Makes each toolkit when it is first needed, so that nobody needs a compiler they do not use.
class Toolkits {
public:
    Toolkits(const Assignment& assignment, const Machine& machine)
        : assignment_(assignment), machine_(machine) {}

    Toolkit& of(Language language);
    Toolkit& of(const Project& project) {
        return of(project.runsInShell ? Language::Other : project.language);
    }

private:
    const Assignment& assignment_;
    const Machine& machine_;
    OnceMap<std::unique_ptr<Toolkit>> made_;
};

}  // namespace assay
