#include "engine/edit_batch.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "assay/protocol.hpp"
#include "util/lists.hpp"

namespace assay {

using edits::Edit;
using edits::Region;

std::vector<edits::Variants> emptyVariantsOf(const Answer& answer) {
    std::vector<edits::Variants> files;
    files.reserve(answer.files.size());
    const int sitesInFile = protocol::siteLimit / static_cast<int>(answer.files.size() + 1);
    for (const SourceFile& file : answer.files) {
        files.emplace_back(file.text, rowOf(answer.language).dialect, files.size(),
                           1 + static_cast<int>(files.size()) * sitesInFile, sitesInFile);
    }
    return files;
}

Answer withVariants(Answer answer, std::vector<edits::Variants>& files) {
    for (std::size_t at = 0; at < files.size(); ++at) answer.files[at].text = files[at].text();
    return answer;
}

EditQueue takeBatch(EditQueue& queue, std::size_t most) {
    constexpr std::size_t tokensInBatch = 7000;  // A Java method may not outgrow 64 KiB.
    EditQueue batch, rest;
    std::size_t tokens = 0;
    for (Edit& edit : queue) {
        std::vector<Region> regions;
        for (const Edit* place : edit.places()) {
            if (regions.empty() || place->region.end > regions.back().end ||
                place->region.begin < regions.back().begin)
                regions.push_back(place->region);
        }
        std::size_t own = 0;
        for (const Region& region : regions) own += region.tokens;
        const bool fits = tokens + own <= tokensInBatch && batch.size() < most;
        if (fits) tokens += own + regions.size() * edits::Variants::tokensAroundEach;
        (fits ? batch : rest).push_back(std::move(edit));
    }
    queue = std::move(rest);
    return batch;
}

bool dropFaulty(const Answer& answer, EditQueue& batch, const std::vector<int>& variants,
                const std::vector<edits::Variants>& files, const std::vector<Diagnostic>& errors) {
    std::set<int> faulty;
    // gcc reports an unknown name only once in each function.
    const auto blameAlike = [&](int variant, const std::string& message) {
        const Edit& blamed = batch.at(std::ranges::find(variants, variant) - variants.begin());
        for (std::size_t at = 0; at < batch.size() && contains(message, "undeclared"); ++at) {
            if (batch[at].replacement == blamed.replacement && batch[at].slip == blamed.slip &&
                batch[at].body == blamed.body && contains(message, blamed.replacement) &&
                !blamed.replacement.empty())
                faulty.insert(variants[at]);
        }
    };
    for (const Diagnostic& error : errors) {
        const SourceFile* file = findBy(answer.files, &SourceFile::name, error.location.file);
        if (file == nullptr) continue;
        if (const auto variant =
                files[file - answer.files.data()].variantOnLine(error.location.line)) {
            faulty.insert(*variant);
            blameAlike(*variant, error.message);
        }
    }
    EditQueue kept;
    bool widens = false;
    for (std::size_t at = 0; at < batch.size(); ++at) {
        if (faulty.contains(variants[at]) || (faulty.empty() && !batch[at].repeats.empty()))
            continue;
        Edit& edit = kept.emplace_back(batch[at]);
        // The error lies beyond the edit's region, so each gets its whole function.
        if (faulty.empty()) widens |= std::exchange(edit.region, edit.body) != edit.body;
    }
    batch = takeBatch(kept, kept.size());
    return widens || !faulty.empty();
}

}  // namespace assay
