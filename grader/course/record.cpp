#include "course/record.hpp"

#include <set>

#include "course/lms/layouts.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

const Version* Record::answerWithFiles(const std::string& hash) const {
    for (const std::vector<Version>* list : {&versions, &replaced}) {
        for (const Version& version : *list) {
            if (version.hash == hash && !version.files.empty()) return &version;
        }
    }
    return nullptr;
}

void Record::keepAnswersOf(const Record& earlier) {
    for (const std::vector<Version>* list : {&earlier.replaced, &earlier.versions}) {
        for (const Version& version : *list) {
            if (!version.files.empty() && answerWithFiles(version.hash) == nullptr)
                replaced.push_back(
                    {.problem = version.problem, .hash = version.hash, .files = version.files});
        }
    }
}

LeftOver leftOverFiles(const std::vector<Attempt>& attempts,
                       const std::vector<const Version*>& answers) {
    // By hash, so that a file which was sent again unchanged counts as the one that was graded.
    std::set<std::string> graded;
    for (const Version* answer : answers) {
        for (std::size_t index = 0; answer != nullptr && index < answer->files.size(); ++index) {
            const SourceFile& file = answer->files[index];
            if (file.attempt == 0 || file.attempt > attempts.size()) continue;
            if (const ListedFile* listed =
                    findBy(attempts[file.attempt - 1].contents, &ListedFile::path, file.path))
                graded.insert(listed->hash);
        }
    }
    LeftOver left;
    for (std::size_t number = 1; number <= attempts.size(); ++number) {
        for (const ListedFile& file : attempts[number - 1].contents) {
            if (graded.contains(file.hash) || file.path == blackboardReceipt) continue;
            left.notGraded.push_back(
                attempts.size() == 1 ? file.path : format("{} (attempt {})", file.path, number));
            if (!file.isRecognised) left.unrecognised.push_back(file.path);
        }
    }
    return left;
}

std::string hashOfAnswer(const std::map<std::string, std::string>& files) {
    Hasher hasher;
    for (const auto& [name, hash] : files) hasher.add(name).add(hash);
    return hasher.hex().substr(0, 12);
}

}  // namespace assay
