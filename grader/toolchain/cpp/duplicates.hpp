#pragma once

#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// A file, and the symbols that the linker could take from it.
struct Definer {
    const ProjectFile* file;
    Strings symbols;
    bool isLinked = true;
    Strings inlineSymbols;
};

/// The unlinked sources of the student's that seem to define what a linked one does, each with
/// those names. Only the compiler can tell for sure.
std::vector<Definer> suspectedDuplicates(const Problem& problem, const Project& project);

/// Whether the student's file seems to define something that a provided one does.
bool mayRepeatProvided(const ProjectFile& file, const Project& project);

/// Records in the build what its files define more than once. They are given in the order of
/// linking.
void noteDuplicates(const Problem& problem, const Project& project,
                    const std::vector<Definer>& definers, Build& build);

}  // namespace assay::cpp
