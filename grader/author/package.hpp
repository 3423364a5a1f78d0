#pragma once

#include "engine/grader.hpp"

/// A package is a static Assay with a prepared assignment. It grades with nothing but a compiler.
namespace assay {

/// The rubric without its hidden and manual criteria, whose points it only counts, and with a
/// seed that says nothing about the real one.
Rubric visiblePart(Rubric rubric);

Strings allChecks(const Rubric& rubric);

/// Writes bin/, lib/ and assignment/ into `folder`. The checker must hold the rubric's checks.
void writePackage(const fs::path& folder, Grader& grader, const Rubric& rubric,
                  const Checker& checker);

/// Writes only what assignment/ holds.
void writePreparedAssignment(const fs::path& target, Grader& grader, const Rubric& rubric,
                             const Checker& checker);

/// Copies a file from Assay's assets, replacing each @NAME@ by its value.
void writeAsset(const fs::path& asset, const fs::path& target, const AssetValues& values = {});

/// Writes what students get. It refuses, leaving nothing, if anything secret would be in it.
/// With no language, it is for that of the reference.
void writeKit(Grader& grader, const fs::path& folder, std::optional<Language> language);

/// What an assignment's autograder settings on Gradescope allow.
struct Container {
    std::int64_t minutes = 10;
    std::int64_t memoryMb = 768;
};

/// Every file of a kit that is not the same in all kits.
Strings filesOfAssignmentIn(const fs::path& kit);

/// Writes a zip to upload to Gradescope.
void writeAutograder(Grader& grader, const fs::path& zip, Container container);

}  // namespace assay
