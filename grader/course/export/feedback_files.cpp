#include "course/export/feedback_files.hpp"

#include <set>

#include "course/export/lms_marks.hpp"
#include "course/pages/page.hpp"
#include "course/stored_class.hpp"
#include "intake/file_names.hpp"
#include "report/markup.hpp"
#include "report/summary.hpp"
#include "report/wording.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::string_view commentOpening = "Automatic feedback:";
constexpr std::string_view commentClosing = "End of automatic feedback.";
constexpr const char* pageName = "feedback.html";

// The notice shares the first line, so that the line numbers in the feedback stay true.
std::string sourceWithFeedback(const std::string& source, const std::string& summary) {
    std::string text =
        "/* Your feedback is at the end of this file. */ " + decodeText(source).text + "\n\n";
    for (const std::string& line : linesOf(summary)) {
        // Java reads \u even in a comment, and C++ joins a line that ends in a backslash.
        text += trim("// " + replaceAll(line, "\\u", "\\ u")) +
                (trim(line).ends_with('\\') ? " //\n" : "\n");
    }
    return text;
}

// Canvas hands the file back under the name of the student's own, so it must be of that kind.
std::optional<PackedFile> canvasReply(const Attempt& attempt, const std::string& page,
                                      const std::string& summary) {
    const auto rank = [](const AttemptFile& file) {
        const std::string name = lowerCase(file.path);
        const auto source = parseSourceName(file.path);
        const int kind = file.downloadName.empty() ? 0
                         : canPackAs(name)         ? 4
                         : source                  ? (source->isHeader ? 2 : 3)
                         : name.ends_with(".txt") || name.ends_with(".md") ? 1
                                                                           : 0;
        return std::pair(kind, file.upload);
    };
    const auto best = std::ranges::max_element(attempt.files, {}, rank);
    if (best == attempt.files.end() || rank(*best).first == 0) return std::nullopt;
    if (canPackAs(best->path))
        return PackedFile{best->downloadName, pack(best->path, {{pageName, page}})};
    return PackedFile{best->downloadName,
                      parseSourceName(best->path)
                          ? sourceWithFeedback(bytesOf(*best).value_or(""), summary)
                          : summary};
}

void addLmsReplies(const Student& student, Result view, std::string page, Delivery& delivery) {
    std::map<std::string, const Attempt*> latest;
    for (const Attempt& attempt : student.attempts) {
        if (attempt.sender.lms == Lms::Canvas || attempt.sender.lms == Lms::Brightspace)
            latest[attempt.sender.label] = &attempt;
    }
    if (!latest.empty() && !student.team.empty()) {  // One file reaches the whole team.
        view.student = {.name = student.team};
        page = renderFeedbackPage(view);
    }
    for (const auto& [label, attempt] : latest) {
        if (attempt->sender.lms == Lms::Canvas) {
            if (auto file = canvasReply(*attempt, page, delivery.summary))
                delivery.entries.push_back({Lms::Canvas, std::move(*file)});
        } else if (!attempt->files.empty() && !attempt->files[0].downloadName.empty()) {
            delivery.entries.push_back(
                {Lms::Brightspace, {attempt->files[0].downloadName + "/" + pageName, page}});
        }
    }
}

// Team-mates whose feedback differs would read each other's, so their shared entry is left out.
std::vector<PackedFile> entriesFor(Lms lms, const std::vector<Result>& results,
                                   const std::vector<Delivery>& deliveries, Strings& unreached) {
    std::map<std::string, const PackedFile*> byPath;
    for (const Delivery& delivery : deliveries) {
        for (const FeedbackEntry& entry : delivery.entries) {
            if (entry.lms != lms) continue;
            const PackedFile*& first = byPath.emplace(entry.file.path, &entry.file).first->second;
            if (first != nullptr && first->bytes != entry.file.bytes) first = nullptr;
        }
    }
    for (std::size_t index = 0; index < results.size(); ++index) {
        const auto arrives = [&](const FeedbackEntry& entry) {
            return entry.lms == lms && byPath.at(entry.file.path) != nullptr;
        };
        if (isReady(results[index]) && results[index].standing == Standing::Graded &&
            std::ranges::none_of(deliveries[index].entries, arrives))
            unreached.push_back(results[index].student.key);
    }
    std::vector<PackedFile> entries;
    for (const auto& [path, file] : byPath) {
        if (file != nullptr) entries.push_back(*file);
    }
    return entries;
}

std::string renderMailMerge(const std::vector<Result>& results,
                            const std::vector<Delivery>& deliveries, const Manifest& manifest) {
    Table table = {
        {"student", "name", "email", "login", "subject", "mark", "message", "attachment"}};
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Result& result = results[index];
        if (!isReady(result)) continue;
        const Identity& who = result.student;
        const std::string& address =
            who.email.empty() && contains(who.login, "@") ? who.login : who.email;
        // The summary starts with our own words, so it cannot be a formula.
        table.push_back({asSpreadsheetText(who.key), asSpreadsheetText(who.name),
                         asSpreadsheetText(address), asSpreadsheetText(who.login),
                         "Feedback on " + printableLine(manifest.title), result.score.decimal(),
                         deliveries[index].summary, feedbackFile(who.key).string()});
    }
    return writeCsv(table);
}

}  // namespace

Delivery deliveryFor(const Student& student, const Result& result, const Result& view,
                     const std::string& page, const Manifest& manifest) {
    Delivery delivery{student.lmsRecord(), manifest.roster && !student.listed};
    delivery.isAnonymous = !student.listed && !student.attempts.empty() &&
                           student.attempts[0].sender.naming == Naming::Anonymous;
    if (!isReady(result)) return delivery;
    delivery.summary = renderSummary(view);
    if (student.attempts.empty()) return delivery;
    addLmsReplies(student, view, page, delivery);
    const Identity& who = student.identity;
    if (manifest.ids == Lms::Moodle && !who.lmsId.empty() && !delivery.isStranger) {
        // Moodle takes the id from between the first two underscores.
        const std::string name =
            replaceAll(safeFileName(who.name.empty() ? "Participant" : who.name), "_", " ");
        delivery.entries.push_back(
            {Lms::Moodle,
             {format("{}_{}_assignsubmission_file/{}", name, who.lmsId, pageName), page}});
    }
    return delivery;
}

std::string commentWith(const std::string& comment, const std::string& summary) {
    std::string html = replaceAll(replaceAll(escaped(summary), "\n", "<br>"), "  ", "&nbsp; ");
    html = format("{}<br>{}{}", commentOpening, html, commentClosing);
    const std::size_t start = comment.find(commentOpening), end = comment.rfind(commentClosing);
    if (start != std::string::npos && end != std::string::npos && start < end)
        return comment.substr(0, start) + html + comment.substr(end + commentClosing.size());
    return trim(comment).empty() ? html : comment + "<br>" + html;
}

ClassFiles renderFeedbackFiles(const std::vector<Result>& results,
                               const std::vector<Delivery>& deliveries, const Manifest& manifest,
                               Strings& notices) {
    ClassFiles files = {{"mail-merge.csv", renderMailMerge(results, deliveries, manifest)}};
    for (const Lms lms : {Lms::Canvas, Lms::Moodle, Lms::Brightspace}) {
        if (lms == Lms::Moodle && hasUnverifiedIds(manifest)) continue;
        Strings unreached;
        const std::vector<PackedFile> entries = entriesFor(lms, results, deliveries, unreached);
        const std::string name = lowerCase(nameOf(lms)) + "-feedback.zip";
        if (!entries.empty()) files[name] = pack(name, entries);
        if (lms == destinationOf(manifest) && !unreached.empty()) {
            notices.push_back(format(
                "{} has no way to take feedback in bulk for {}; send theirs from mail-merge.csv.",
                nameOf(lms),
                unreached.size() <= 12 ? join(unreached, ", ")
                                       : countOf(unreached.size(), "student")));
        }
    }
    return files;
}

}  // namespace assay
