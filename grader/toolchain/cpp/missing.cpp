#include "toolchain/cpp/missing.hpp"

#include <utility>

#include "source/declarations.hpp"
#include "source/type_names.hpp"
#include "toolchain/cpp/symbols.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::cpp {
namespace {

constexpr std::size_t mostDiagnostics = 10;
constexpr std::size_t longestDeclaration = 200;

// The demangler writes `T const&`.
std::string withConstFirst(std::string text) {
    static const Pattern trailing(R"([\w>] const[&*])");
    while (const Match match = trailing.search(text)) {
        text.erase(match.position + 1, 6);
        std::size_t start = match.position + 1;
        for (int depth = 0; start > 0; --start) {
            const char before = text[start - 1];
            depth += before == '>' ? 1 : before == '<' ? -1 : 0;
            if (depth < 0 || (depth == 0 && (before == '(' || before == ','))) break;
        }
        text.insert(start + (text[start] == ' ' ? 1 : 0), "const ");
    }
    return text;
}

std::string nameIn(const std::string& signature) {
    static const Pattern name(R"((operator\s*(?:\(\)|[^(]+)|~?\w+)(?:<[^()]*>)?(?:\(|$))");
    const Match match = name.search(signature);
    return match ? replaceAll(match[1], " ", "") : signature;
}

// The function that an error in a harness is about.
std::string nameInError(const std::string& message) {
    static const Pattern quoted(
        R"((?:no member named|for call to|undeclared identifier) (?:‘|')(.*?)(?:’|')|)"
        R"(^(?:‘|')(.*?)(?:’|') (?:was not declared|is not a member|is private|is a private|is protected))");
    const Match match = quoted.search(message);
    return match ? nameIn(match[1] + match[2]) : "";
}

class Explainer {
public:
    Explainer(const Build& build, const TemplateFiles& given, Evidence& evidence)
        : build_(build), given_(given), evidence_(evidence) {
        isSecret_ = std::ranges::any_of(build.built.files, [](const ProjectFile& file) {
            return file.isSecret && file.owner == FileOwner::Harness;
        });
        for (const Omission& omission : build.omissions) {
            if (omission.owner == FileOwner::Student && omission.use != Use::IfNeeded)
                report(omission);
        }
    }

    /// A sentence for a check that needed it. `place` is where the check is, if it is a test.
    std::string explain(const std::string& symbol, const Location& place) {
        std::string wanted = readableSymbol(symbol);
        std::string name = nameIn(wanted);
        const Omission* bound = omissionOf(symbol, place);
        if (bound == nullptr && place.line != 0) return "the test is not part of the program";
        if (bound != nullptr && !bound->errors.empty()) {
            const Diagnostic& error = bound->errors[0];
            const std::string lacked = nameInError(error.message);
            if (error.location.line != 0 || (lacked.empty() && !isDeclared(name)))
                return doesNotFit(*bound);
            if (!lacked.empty()) wanted = name = lacked;
        }
        // The name may be a hidden test's own.
        if (isSecret_ && !isDeclared(name)) return format("needs {}, which is missing", wanted);
        for (const Omission& omission : build_.omissions) {
            if (omission.owner == FileOwner::Harness || !defines(omission, name)) continue;
            report(omission);
            if (omission.definition.empty())
                return format("needs {}, but {} does not compile", wanted, omission.file);
        }
        if (obstacle_.empty()) {
            obstacle_ = format("{} does not define {}, which is needed; compare it with the header",
                               nameOfAnswer(build_.built), wanted);
        }
        reportMissing(name, wanted);
        return format("needs {}, which is missing", wanted);
    }

    const std::string& obstacle() const { return obstacle_; }

private:
    // The omission that holds the symbol or the test. Failing that, a test gets the harness's first
    // omission, as it may have gone with the code that instantiates it.
    const Omission* omissionOf(const std::string& symbol, const Location& place) const {
        const Omission* any = nullptr;
        for (const Omission& omission : build_.omissions) {
            if (omission.owner != FileOwner::Harness) continue;
            if (place.line == 0 ? omission.definition == symbol
                                : omission.file == place.file && omission.firstLine <= place.line &&
                                      place.line <= omission.lastLine)
                return &omission;
            if (any == nullptr && place.line != 0) any = &omission;
        }
        return any;
    }

    void add(const Diagnostic& diagnostic) {
        if (evidence_.diagnostics.size() < mostDiagnostics)
            addOnce(evidence_.diagnostics, diagnostic);
    }

    void report(const Omission& omission) {
        if (obstacle_.empty()) obstacle_ = omission.file + " does not compile";
        for (const Diagnostic& error : omission.errors) add(error);
    }

    std::string doesNotFit(const Omission& binding) {
        const Diagnostic& first = binding.errors[0];
        if (isSecret_ || first.location.line == 0)
            return "does not compile with your code: " + first.message;
        if (obstacle_.empty())
            obstacle_ = nameOfAnswer(build_.built) + " does not compile with the checks";
        for (const Diagnostic& error : binding.errors) add(error);
        return "needs a part of your code that does not compile when it is used";
    }

    bool defines(const Omission& omission, const std::string& name) const {
        if (!omission.definition.empty()) return omission.definition == name;
        const ProjectFile* file = findBy(build_.built.files, &ProjectFile::path, omission.file);
        return file != nullptr && contains(file->text, name);
    }

    Strings declarationsOf(const std::string& name) const {
        Strings texts;
        for (const TemplateFiles::Texts* files : {&given_.provided, &given_.stubs}) {
            for (const auto& [path, text] : *files) {
                if (!isHeaderFile(path) || !contains(text, name.substr(0, 8))) continue;
                for (const Declaration& one : declarationsIn(text)) {
                    if (one.name == name) addOnce(texts, one.text);
                }
            }
        }
        return texts;
    }

    bool isDeclared(const std::string& name) const { return !declarationsOf(name).empty(); }

    // The student's code, each piece with where it starts.
    std::vector<std::pair<Location, std::string>> ownTexts() const {
        std::vector<std::pair<Location, std::string>> texts;
        for (const Omission& omission : build_.omissions) {
            if (omission.owner == FileOwner::Student)
                texts.emplace_back(Location{omission.file, omission.firstLine}, omission.text);
        }
        for (const ProjectFile& file : build_.built.files) {
            if (file.owner == FileOwner::Student)
                texts.emplace_back(Location{file.path, 1}, file.text);
        }
        return texts;
    }

    void reportMissing(const std::string& name, const std::string& signature) {
        const Strings declared = declarationsOf(name);
        Diagnostic report{{}, format("{} is missing", signature)};
        if (declared.size() == 1)
            report.message += format("; wanted: {}", shorten(declared[0], longestDeclaration));
        // A function that the assignment itself asks for is no misspelling of this one.
        std::size_t best = std::max<std::size_t>(2, name.size() / 2) + 1;
        std::string nearest;
        for (const auto& [start, text] : ownTexts()) {
            for (const Declaration& one : declarationsIn(text)) {
                const std::string found = lowerCase(one.name.substr(0, 100));
                const std::size_t distance =
                    contains(found, lowerCase(name)) ||
                            (found.size() > 2 && contains(lowerCase(name), found))
                        ? std::min<std::size_t>(editDistance(found, lowerCase(name)), 2)
                        : editDistance(found, lowerCase(name));
                const bool isWantedHead = !one.hasBody && has(declared, one.text);
                if (distance >= best || isWantedHead || (one.name != name && isDeclared(one.name)))
                    continue;
                best = distance;
                nearest = one.text;
                report.location = {start.file, start.line + one.line - 1};
            }
        }
        if (!nearest.empty())
            report.message += format("; nearest found: {}", shorten(nearest, longestDeclaration));
        report.message = printableLine(report.message);
        add(report);
    }

    const Build& build_;
    const TemplateFiles& given_;
    Evidence& evidence_;
    std::string obstacle_;
    bool isSecret_ = false;  ///< then the harness's errors are for its own checks alone
};

}  // namespace

std::string readableSymbol(const std::string& symbol) {
    std::string text = withUsualTypeNames(demangled(symbol));
    if (text.starts_with("vtable for ")) text = "a virtual function of " + text.substr(11);
    return shorten(printableLine(withConstFirst(text)), 300);
}

void explainMissing(const Build& build, const TemplateFiles& given, Evidence& evidence) {
    Explainer explainer(build, given, evidence);
    std::map<std::string, std::string> sentences;
    std::size_t blocked = 0;
    for (CheckOutcome& outcome : evidence.checks) {
        const std::string symbol = std::exchange(outcome.failure.missing, "");
        if (symbol.empty()) continue;
        // Only a test that was not built has a place in the harness.
        const ProjectFile* file =
            findBy(build.built.files, &ProjectFile::path, outcome.failure.location.file);
        const bool isTest = file != nullptr && file->owner == FileOwner::Harness;
        if (!sentences.contains(symbol))
            sentences[symbol] =
                explainer.explain(symbol, isTest ? outcome.failure.location : Location());
        outcome.failure = {.kind = outcome.failure.kind,
                           .message = sentences[symbol],
                           .location = isTest ? Location() : outcome.failure.location};
        ++blocked;
    }
    if (blocked > 0 && blocked == evidence.checks.size()) evidence.obstacle = explainer.obstacle();
}

}  // namespace assay::cpp
