#include "course/migration/migrate_folder.hpp"

#include "course/export/lms_marks.hpp"
#include "course/migration/old_doubts.hpp"
#include "course/migration/old_results.hpp"
#include "course/stored_class.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// What a history now keeps was then only in the result.
void learnFromResult(const Result& result, StudentHistory& history) {
    history.total = markOf(result);
    Doubts shown = history.doubts;
    for (const Doubt& sentence : result.withheld) {
        const Doubt doubt = doubtFromSentence(sentence.sentence());
        if (doubt.kind == DoubtKind::AroseAfterConfirming)
            history.offer = {doubt.subject.at(0), shown};
        addOnce(shown, doubt);
    }
}

}  // namespace

std::map<std::string, Record> migrateFolder(const fs::path& folder, Manifest& manifest) {
    std::map<std::string, Record> records;
    if (manifest.rules.unanswered.empty()) records = migrateResults(folder, manifest);
    migrateDoubts(manifest);
    for (StudentHistory& history : manifest.history) {
        if (!has(manifest.students, history.key)) continue;
        if (auto record = readRecord(folder, history.key))
            migrateDoubts(records[history.key] = std::move(*record));
        const auto result =
            resultFromJson(readIfPresent(folder / resultFile(history.key)).value_or(""));
        if (result) learnFromResult(*result, history);
    }
    if (!manifest.editedOverrides) attributeOverrides(folder, records, manifest);
    manifest.format = Manifest::currentFormat;
    return records;
}

}  // namespace assay
