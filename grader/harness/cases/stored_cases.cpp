#include "harness/cases/stored_cases.hpp"

#include "assay/protocol.hpp"
#include "assignment/programs.hpp"
#include "calls/output_comparison.hpp"
#include "calls/output_match.hpp"
#include "harness/cases/case_list.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mostCaseFaults = 20;

class CaseReader {
public:
    CaseReader(const Assignment& assignment, const Problem& problem)
        : root_(assignment.root()), folder_(casesFolderOf(problem)), options_(*problem.program) {}

    std::vector<StoredCase> read() && {
        for (const fs::path& file : filesUnder(root_ / folder_)) take(file);
        for (const fs::path& file : lists_) takeList(file);
        std::vector<StoredCase> cases;
        for (auto& [name, one] : byName_) {
            finish(name, one);
            cases.push_back(std::move(one));
        }
        if (faults_.empty()) return cases;
        const std::size_t count = faults_.size();
        faults_.resize(std::min(count, mostCaseFaults));
        if (count > mostCaseFaults)
            faults_.push_back(format("and {} more", count - mostCaseFaults));
        throw InputError(join(faults_, "\n"));
    }

private:
    void fault(const fs::path& file, const std::string& message) {
        faults_.push_back(format("{}: {}", fs::proximate(root_ / file).string(), message));
    }

    // Kattis has settings in YAML files, for a group or beside a case.
    bool isCaseList(const fs::path& file) const {
        return isOneOf(file.extension().string(), {".yaml", ".yml"}) &&
               !isOneOf(file.stem().string(), {"testdata", "test_group"}) &&
               !fs::exists(root_ / folder_ / fs::path(file).replace_extension("in"));
    }

    void takeList(const fs::path& file) {
        try {
            for (StoredCase& one : readCaseList(root_, folder_ / file)) {
                const std::string name = fs::path(file).replace_extension() / one.name;
                if (!byName_.emplace(name, std::move(one)).second)
                    fault(folder_ / file, format("another case is named {} too; rename one", name));
            }
        } catch (const InputError& error) {
            faults_.emplace_back(error.what());
        }
    }

    void take(const fs::path& file) {
        static const Pattern inFolder(R"((.+?)\.(files|written)/(.+))");
        static const Pattern alone(R"((.+)\.(in|run|ans|out|args|err|status)())");
        static const Pattern misnamed(R"((?i).+\.(in|run|ans|out|args|err|status)(\.txt)?)");
        if (file.filename().string().starts_with('.')) return;
        Match match = inFolder.fullMatch(file.string());
        if (!match) match = alone.fullMatch(file.string());
        if (!match) {
            if (isCaseList(file)) lists_.push_back(file);
            // A misnamed file is refused: if it were ignored, a case or an answer would silently
            // not count.
            if (misnamed.fullMatch(file.filename().string()))
                fault(folder_ / file,
                      "a case's file ends in .in, .run, .ans, .out, .args, .err or .status, in "
                      "lower case; rename it");
            return;
        }
        StoredCase& one = byName_[match[1]];
        const fs::path path = one.files.emplace_back(folder_ / file);
        const std::string& part = match[2];
        std::string text = readCaseFile(root_ / path);
        one.hash = Hasher().add(one.hash).add(file.string()).add(text).hex();
        if (text.size() >=
            (part == "err" ? protocol::programErrorsLimit : protocol::programOutputLimit)) {
            fault(
                path,
                "a case's file must be under 15 MiB, and its .err under 512 KiB; make it smaller");
        }
        if (part == "in") {
            one.inputFile = path;
            one.run.input = std::move(text);
        } else if (part == "run") {
            if (one.inputFile.empty()) one.inputFile = path;
            one.commandLine = trim(text);
            if (one.commandLine.empty()) fault(path, "this must hold a command line; write one");
        } else if (part == "args") {
            const auto words = splitArguments(text);
            if (!words) fault(path, "a quote is not closed; close it, or put \\ before it");
            one.run.args = words.value_or(Strings());
        } else if (part == "status") {
            one.status = parseInteger(trim(text));
            if (one.status.value_or(-1) < 0 || one.status > 255)
                fault(path, "this must hold an exit status, from 0 to 255");
        } else if (part == "err") {
            one.errors = std::move(text);
        } else if (part == "files" || part == "written") {
            (part == "files" ? one.run.files : one.writtenFiles).emplace_back(match[3], text);
        } else {
            if (one.answer) {
                fault(path,
                      format("this case has two answer files, {0}.ans and {0}.out; delete one",
                             file.stem().string()));
            }
            one.answer = std::move(text);
        }
    }

    void finish(const std::string& name, StoredCase& one) {
        one.name = options_.cases + "/" + name;
        if (!one.status) one.status = options_.exitStatus;
        if (one.inputFile.empty()) {
            fault(
                one.files[0],
                format("this case has no input file; add {}.in, which may be empty, or delete this",
                       fs::path(name).filename().string()));
        } else if (!one.commandLine.empty() && !one.run.args.empty()) {
            fault(one.inputFile, "a case with a .run file has its arguments there; move them");
        } else if (isGlob(name) || contains(name, "\\")) {
            fault(one.inputFile, "a case's name cannot hold *, ?, [ or \\; rename it");
        } else if (one.inputBytes() >= protocol::programOutputLimit) {
            fault(one.inputFile, "with its files, this input is 15 MiB or more; make it smaller");
        }
    }

    fs::path root_, folder_;
    const ProgramOptions& options_;
    std::map<std::string, StoredCase> byName_;
    std::vector<fs::path> lists_;
    Strings faults_;
};

}  // namespace

std::optional<Strings> splitArguments(std::string_view text) {
    Strings words;
    std::optional<std::string> word;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (quote == 0 && isWhiteSpace(character)) {
            if (word) words.push_back(std::move(*word));
            word.reset();
            continue;
        }
        if (!word) word.emplace();
        const bool escapes = character == '\\' && quote != '\'' && at + 1 < text.size() &&
                             (quote == 0 || text[at + 1] == '"' || text[at + 1] == '\\');
        if (escapes) {
            *word += text[++at];
        } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
            quote = quote == 0 ? character : '\0';
        } else {
            *word += character;
        }
    }
    if (word) words.push_back(std::move(*word));
    return quote == 0 ? std::optional(words) : std::nullopt;
}

program_run::Input StoredCase::asSent() const {
    return commandLine.empty() ? run : program_run::Input{{commandLine}, run.input, run.files};
}

std::string StoredCase::launch(const std::string& usual) const {
    if (commandLine.empty()) return usual;
    return commandLine.find_first_of("|&;<\n") == std::string::npos ? commandLine
                                                                    : "(" + commandLine + ")";
}

std::size_t StoredCase::inputBytes() const {
    std::size_t bytes = run.input.size() + commandLine.size();
    for (const std::string& argument : run.args) bytes += argument.size() + 1;
    for (const auto& [path, content] : run.files) bytes += content.size();
    return bytes;
}

std::string readCaseFile(const fs::path& path) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    std::string bytes = readFile(path);
    // As Windows PowerShell saves redirected output.
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        std::string text = decodeText(bytes).text;
        if (isValidUtf8(text) && text == printable(text)) return text;
    }
    if (isBinary(bytes)) return bytes;
    if (bytes.starts_with(byteOrderMark)) bytes.erase(0, byteOrderMark.size());
    const bool endsLinesWithCr = bytes.ends_with('\r') && !contains(bytes, "\n");
    return replaceAll(bytes, endsLinesWithCr ? "\r" : "\r\n", "\n");
}

std::vector<StoredCase> readStoredCases(const Assignment& assignment, const Problem& problem) {
    if (!problem.program) return {};
    std::vector<StoredCase> cases = CaseReader(assignment, problem).read();
    // Having no stored cases is fine if the rubric names no folder of them, as they may all be
    // generated, and in a kit, as they may all be hidden.
    if (cases.empty() && problem.program->cases != ProgramOptions().cases &&
        !assignment.isPrepared()) {
        refuseLine(assignment.rubric().path, problem.program->position,
                   format("there is no NAME.in under {}/; add some, or correct 'cases'",
                          casesFolderOf(problem).string()));
    }
    return cases;
}

}  // namespace assay
