#include "course/marks/line_comments.hpp"

#include <git2.h>

#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::optional<Change> carriedTo(const Version& answer, const Version& earlier, Change comment) {
    const SourceFile* before = findBy(earlier.files, &SourceFile::name, comment.file);
    const SourceFile* after = findBy(answer.files, &SourceFile::name, comment.file);
    if (after == nullptr && answer.files.size() == 1 && earlier.files.size() == 1)
        after = answer.files.data();
    if (before == nullptr || after == nullptr) return std::nullopt;
    const auto line = followLine(before->text, after->text, comment.line);
    if (!line) return std::nullopt;
    comment.file = after->name;
    comment.line = *line;
    comment.answer = answer.hash;
    return comment;
}

}  // namespace

std::optional<std::int64_t> followLine(const std::string& before, const std::string& after,
                                       std::int64_t line) {
    static const int started = ::git_libgit2_init();
    git_diff_options options;
    ::git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_IGNORE_WHITESPACE | GIT_DIFF_PATIENCE | GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    git_patch* opened = nullptr;
    if (started < 0 || ::git_patch_from_buffers(&opened, before.data(), before.size(), nullptr,
                                                after.data(), after.size(), nullptr, &options) < 0)
        throw GraderError("two versions of an answer could not be compared");
    const std::unique_ptr<git_patch, void (*)(git_patch*)> patch(opened, ::git_patch_free);
    std::int64_t moved = line;
    const git_diff_hunk* hunk = nullptr;
    for (std::size_t index = 0; index < ::git_patch_num_hunks(opened) &&
                                ::git_patch_get_hunk(&hunk, nullptr, opened, index) == 0;
         ++index) {
        // A hunk that only adds starts at the line above what it adds.
        if (line < hunk->old_start + (hunk->old_lines == 0 ? 1 : 0)) break;
        if (line < hunk->old_start + hunk->old_lines) return std::nullopt;
        moved += hunk->new_lines - hunk->old_lines;
    }
    return moved;
}

std::vector<EarlierComment> earlierLineComments(const ChangeLog& log, const Record& record,
                                                const std::string& problem, const Version* answer) {
    std::vector<Change> comments = log.inForce();
    std::erase_if(comments, [&](const Change& change) {
        return change.kind != ChangeKind::Comment || change.problem != problem;
    });
    std::vector<EarlierComment> earlier;
    for (const Change& made : comments) {
        if (made.file.empty() || (answer != nullptr && made.answer == answer->hash)) continue;
        const Version* then = record.answerWithFiles(made.answer);
        const auto carried =
            answer != nullptr && then != nullptr ? carriedTo(*answer, *then, made) : std::nullopt;
        const auto repeatsIt = [&](const Change& other) {
            return answer != nullptr && other.answer == answer->hash && other.text == made.text &&
                   (!carried || other.line == carried->line);
        };
        if (std::ranges::none_of(comments, repeatsIt)) earlier.push_back({made, carried});
    }
    return earlier;
}

}  // namespace assay
