#include "import/marked_work.hpp"

#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "import/stubs.hpp"
#include "intake/file_names.hpp"
#include "rubric/yaml_file.hpp"
#include "source/file_kinds.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

Pattern markSaying(const std::string& word) {
    const std::string part = "(?:SOLUTION|STRIP|HIDDEN(?:[ _-]TESTS?)?)";
    const std::string mark = format("(?:{0}[ _-]{1}|{1}[ _-]{0})", word, part);
    // Only capitals tell a mark with a label from a sentence.
    return Pattern(format(R"((\s*)(?://|#|/\*)[/#*\s]*(?:(?i:{0})\W*|{0}\b[^*]*\W*))", mark));
}

// A comment that seems to mark something, in a way that is not followed.
bool hasOtherMark(const std::string& text, bool isTest) {
    static const Pattern secret(
        R"((?m)(?:^|\s)(?://|#|/\*)[/#*\s]*(?:(?:BEGIN|START|END)[ _-])?(?:SOLUTION|STRIP|HIDDEN)\b)"),
        any(R"((?m)(?:^|\s)(?://|#|/\*)[/#* ]*(?:[A-Z]+[ _-])?(?:BEGIN|END)\b)");
    return secret.search(text) || (!isTest && any.search(text));
}

// Python's blocks may not be empty.
std::string reminderIn(const std::string& path, const std::string& indent) {
    if (path.ends_with(".py") && !indent.empty() && !isNamedAsTest(path))
        return indent + "raise NotImplementedError  # TODO\n";
    if (isNamedAsTest(path)) return path.ends_with(".py") ? indent + "pass\n" : "";
    const bool isLikeC = languageOfFile(path) != nullptr || path.ends_with(".js");
    return indent + (isLikeC ? "// TODO\n" : "# TODO\n");
}

bool isOfOneKind(const std::string& path, const std::string& other) {
    return languageOfFile(path) != nullptr
               ? languageOfFile(other) != nullptr
               : fs::path(path).extension() == fs::path(other).extension();
}

bool mayHoldWork(const std::string& path, const std::string& text) {
    return isHeaderFile(path) ? definesFunctions(text) : !trim(text).empty();
}

// The manifest counts as Java does, in units of UTF-16. Past the end, there is no such place.
std::optional<std::size_t> byteAt(const std::string& text, std::int64_t units) {
    std::size_t at = 0;
    for (; units > 0 && at < text.size(); --units) {
        if (static_cast<unsigned char>(text[at]) >= 0xf0) --units;
        ++at;
        while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80) ++at;
    }
    return units == 0 ? std::optional(at) : std::nullopt;
}

std::string withPlaceholders(YamlFile& manifest, const YamlMap& file, const std::string& text) {
    constexpr std::int64_t most = 1 << 30;
    std::map<std::size_t, std::pair<std::size_t, std::string>> gaps;
    for (const YamlNode* node : file.list("placeholders")) {
        const YamlMap gap(manifest, *node, std::nullopt);
        gap.require("offset", "58");
        gap.require("length", "15");
        const std::int64_t offset = gap.integer("offset", 0, most).value_or(0);
        const auto begin = byteAt(text, offset);
        const auto end = byteAt(text, offset + gap.integer("length", 0, most).value_or(0));
        if (begin && end) {
            gaps[*begin] = {*end, gap.text("placeholder_text").value_or("")};
        } else {
            gap.fault("offset", "this placeholder is not within its file; save the task again");
        }
    }
    std::string stub;
    std::size_t copied = 0;
    for (const auto& [begin, gap] : gaps) {
        if (begin > copied) stub += text.substr(copied, begin - copied);
        stub += gap.second;
        copied = std::max(copied, gap.first);
    }
    return stub + text.substr(copied);
}

struct MarkedText {
    std::string kept;
    Strings parts;  ///< what was cut out
};

MarkedText readMarks(const std::string& path, const std::string& text) {
    static const Pattern begin = markSaying("(?:BEGIN|START)"), end = markSaying("(?:END|STOP)"),
                         instead(R"((\s*)(?://|#) ?STUDENT +(.*))");
    MarkedText marked;
    int depth = 0;
    for (const std::string& line : linesOf(text)) {
        if (const Match mark = begin.fullMatch(line)) {
            if (depth++ > 0) continue;
            marked.kept += reminderIn(path, mark[1]);
            marked.parts.emplace_back();
        } else if (depth > 0 && end.fullMatch(line)) {
            --depth;
        } else if (depth > 0) {
            marked.parts.back() += trim(line) + "\n";
        } else {
            const Match code = instead.fullMatch(line);
            marked.kept += (code ? code[1] + code[2] : line) + "\n";
        }
    }
    if (depth > 0) {
        throw InputError(format(
            "{}: a comment there begins a part that students must not see, but none ends it; add "
            "one such as END SOLUTION",
            path));
    }
    if (marked.parts.empty()) marked.kept = text;
    return marked;
}

void refuseMarkedPartsIn(const Files& starter, const Files& solution) {
    static const Pattern filler(
        R"((?:(?:(?:#|//|raise NotImplemented).*|pass|\.\.\.|.*YOUR CODE.*)?\n)*)");
    Strings secret;
    for (const auto& [path, text] : solution) {
        if (isCode(path)) append(secret, readMarks(path, text).parts);
    }
    for (const auto& [path, text] : starter) {
        for (const std::string& part : isCode(path) ? readMarks(path, text).parts : Strings()) {
            if (!has(secret, part) || filler.fullMatch(part)) continue;
            throw InputError(format(
                "the starter's {} still has a part that its comments mark as not for students, "
                "from `{}`; take that out",
                path, printableLine(shorten(nthLine(trim(part), 0), 60))));
        }
    }
}

}  // namespace

std::string withoutMarkedParts(const std::string& path, const std::string& text) {
    return readMarks(path, text).kept;
}

void followMarks(CourseFolder& course) {
    if (course.starter) refuseMarkedPartsIn(*course.starter, course.solution);
    Files work, tests;
    for (const auto& [path, text] : course.solution) {
        if (!isCode(path) || (course.starter && !isNamedAsTest(path))) continue;
        const std::string given = withoutMarkedParts(path, text);
        const bool isTest = isNamedAsTest(path), isUnclear = hasOtherMark(given, isTest);
        if (isTest && (given != text || isUnclear)) course.withheld.insert(path);
        if (given != text && !isUnclear) (isTest ? tests : work)[path] = given;
    }
    if (work.empty()) return;
    Files starter = work;
    for (const auto& [path, text] : course.solution) {
        if (isHandout(path)) starter[path] = text;
        if (work.contains(path) || isNamedAsTest(path) || !isOfOneKind(work.begin()->first, path))
            continue;
        // Students may have to write all of such a file, so the marks do not say enough.
        if (mayHoldWork(path, text)) return;
        starter[path] = text;
    }
    starter.merge(tests);
    std::erase_if(starter, [](const auto& file) { return saysHidden(file.first); });
    course.starter = std::move(starter);
    course.starterHasGaps = true;
    course.notes.emplace_back(
        "Took as the starter what your comments do not mark as the solution.");
}

void readAcademyTask(CourseFolder& course) {
    YamlFile manifest(course.path / academyManifest);
    Files starter;
    for (const YamlNode* node : YamlMap(manifest, manifest.root(), std::nullopt).list("files")) {
        const YamlMap file(manifest, *node, std::nullopt);
        const std::string path = file.text("name").value_or("");
        if (!course.solution.contains(path)) continue;
        if (file.find("visible") != nullptr && !file.flag("visible")) {
            course.withheld.insert(path);
            continue;
        }
        starter[path] = withPlaceholders(manifest, file, course.solution.at(path));
        if (starter[path] != course.solution.at(path)) course.starterHasGaps = true;
    }
    manifest.throwFaults();
    if (!course.starterHasGaps) return;
    if (course.solution.contains("task.md")) starter["task.md"] = course.solution.at("task.md");
    course.starter = std::move(starter);
    course.notes.push_back(
        format("Took the starter and the hidden files from {}.", academyManifest));
}

}  // namespace assay::importing
