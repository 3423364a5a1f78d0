#include "author/hidden_cases.hpp"

#include <set>

#include "harness/cases/stored_cases.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

Strings findHiddenCases(const fs::path& kit, const Assignment& assignment, const Rubric& visible) {
    // A shorter file may equal a case's by chance.
    constexpr std::size_t shortestTellingCase = 12;
    std::map<std::string, fs::path> hidden;
    std::set<std::string> open;
    for (const Problem& problem : assignment.rubric().problems) {
        const Problem* kept = findBy(visible.problems, &Problem::id, problem.id);
        const Strings shown = kept != nullptr ? kept->checks() : Strings();
        for (const StoredCase& one : readStoredCases(assignment, problem)) {
            for (const fs::path& file : one.files) {
                const std::string text = trim(readCaseFile(assignment.root() / file));
                if (has(shown, one.name)) {
                    // A list may have hidden cases too.
                    if (one.listEntry.empty()) open.insert(sha256(text));
                } else if (text.size() >= shortestTellingCase) {
                    hidden[sha256(text)] = file;
                }
            }
        }
    }
    Strings found;
    for (const fs::path& file : hidden.empty() ? std::vector<fs::path>() : filesUnder(kit)) {
        const auto copied = hidden.find(sha256(trim(readCaseFile(kit / file))));
        if (copied != hidden.end() && !open.contains(copied->first))
            found.push_back(
                format("{} is a copy of the hidden {}", file.string(), copied->second.string()));
    }
    return found;
}

}  // namespace assay
