#pragma once

#include "engine/grader.hpp"

/// A package is a static Assay with a prepared assignment. It grades with nothing but a compiler.
namespace assay {

/// The rubric without its hidden and manual criteria, whose points it only counts, and with a
/// seed that says nothing about the real one.
Rubric visiblePart(Rubric rubric);

Strings allChecks(const Rubric& rubric);

/// Writes bin/, lib/ and assignment/ into `folder`. The checker must hold the rubric's checks.
void writePackage(const fs::path& folder, const Workshop& workshop, const Rubric& rubric,
                  const Checker& checker, const std::vector<Language>& languages);

/// Copies a file from Assay's assets, replacing each @NAME@ by its value.
void writeAsset(const fs::path& asset, const fs::path& target,
                const std::map<std::string, std::string>& values = {});

/// Writes what students get. It refuses, leaving nothing, if anything secret would be in it.
void writeKit(Grader& grader, const fs::path& folder, Language language);

/// Writes a zip to upload to Gradescope.
void writeAutograder(Grader& grader, const fs::path& zip);

}  // namespace assay
