#pragma once

#include "course/manifest.hpp"

/// Releases up to 1.1 stored a doubt as its sentence.
namespace assay {

/// The doubt that such a sentence stood for; of the kind `Other` if it is none that is known.
Doubt doubtFromSentence(const std::string& sentence);

void migrateDoubts(Record& record);
void migrateDoubts(Manifest& manifest);

}  // namespace assay
