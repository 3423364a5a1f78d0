#include "toolchain/java/pruning.hpp"

#include <utility>

#include "source/java_members.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::java {
namespace {

using MemberKind = JavaMember::Kind;

/// Marks code that was left out, and is followed by the omission's number. Instrumenter.java looks
/// for the same text.
constexpr std::string_view unbuiltMark = "assay: not built ";

struct PlacedError {
    ProjectFile* file;
    std::size_t offset;
    Diagnostic diagnostic;
};

// javac counts characters, not bytes.
std::size_t offsetOf(const std::string& text, int line, std::size_t column) {
    std::size_t at = 0;
    for (; line > 1 && at < text.size(); ++at) line -= text[at] == '\n' ? 1 : 0;
    for (; column > 0 && at < text.size() && text[at] != '\n'; --column) {
        for (++at; at < text.size() && (text[at] & 0xc0) == 0x80;) ++at;
    }
    return at;
}

std::vector<PlacedError> errorsIn(const std::string& said, Project& project) {
    static const Pattern head(R"((?m)^(\S[^:\n]*):(\d+): error: )"), caret(R"((?m)^( *)\^$)");
    const std::vector<Match> heads = head.searchAll(said);
    std::vector<PlacedError> errors;
    for (std::size_t at = 0; at < heads.size(); ++at) {
        const std::size_t end = at + 1 < heads.size() ? heads[at + 1].position : said.size();
        const std::string whole = said.substr(heads[at].position, end - heads[at].position);
        const ProjectFile* staged = fileStagedAt(project, heads[at][1]);
        if (staged == nullptr) continue;
        const Match column = caret.search(whole);
        errors.push_back(
            {&project.files[staged - project.files.data()],
             offsetOf(staged->text, heads[at].number(2), column ? column[1].size() : 0),
             parseDiagnostics(whole, project, 1).at(0)});
    }
    return errors;
}

// Without a fixture or an override, a test might pass that should not.
bool worksUnnamed(const JavaMember& member) {
    return member.kind == MemberKind::Initializer ||
           (!member.annotations.empty() &&
            std::ranges::none_of(member.annotations, [](const std::string& name) {
                return contains(name, "Test") || name == "SuppressWarnings";
            }));
}

/// What is left out for one error: a body, or a whole member or file.
struct Cut {
    JavaMember member;
    bool isOfBody = false;

    std::size_t begin() const { return isOfBody ? member.body + 1 : member.begin; }
    std::size_t end() const { return isOfBody ? member.end - 1 : member.end; }
};

Cut cutFor(const PlacedError& error, const std::vector<JavaMember>& members) {
    const std::string& text = error.file->text;
    const JavaMember* inner = nullptr;
    for (const JavaMember& member : members) inner = member.holds(error.offset) ? &member : inner;
    if (inner == nullptr)
        return {{.end = text.size(), .firstLine = 1, .lastLine = std::numeric_limits<int>::max()}};
    if (inner->kind != MemberKind::Type && inner->body != 0 && inner->body <= error.offset &&
        !contains(text.substr(inner->body, inner->end - inner->body), unbuiltMark))
        return {*inner, true};
    const bool takesType = error.file->owner != FileOwner::Student &&
                           inner->kind != MemberKind::Type && inner->parent >= 0 &&
                           worksUnnamed(*inner);
    return {takesType ? members[inner->parent] : *inner};
}

void pruneFile(ProjectFile& file, const std::vector<PlacedError>& errors, Build& build) {
    const std::vector<JavaMember> members = javaMembersOf(file.text);
    std::map<std::size_t, std::pair<Cut, std::vector<Diagnostic>>> cuts;
    for (const PlacedError& error : errors) {
        if (error.file != &file) continue;
        const Cut cut = cutFor(error, members);
        auto& [known, diagnostics] =
            cuts.try_emplace(cut.begin(), cut, std::vector<Diagnostic>()).first->second;
        if (cut.end() > known.end()) known = cut;
        diagnostics.push_back(error.diagnostic);
    }
    std::string text;
    std::size_t copied = 0;
    for (const auto& [begin, entry] : cuts) {
        const auto& [cut, diagnostics] = entry;
        if (begin < copied) continue;
        text += file.text.substr(copied, begin - copied);
        if (cut.isOfBody) {
            text += format("{}throw new java.lang.Error(\"{}{}\");",
                           cut.member.kind == MemberKind::Initializer ? "if (true) " : "",
                           unbuiltMark, build.omissions.size());
        }
        copied = cut.end();
        text.append(std::ranges::count(file.text.substr(begin, copied - begin), '\n'), '\n');
        build.omissions.push_back({file.path, cut.member.names.empty() ? "" : cut.member.names[0],
                                   file.owner, file.use, diagnostics, cut.member.firstLine,
                                   cut.member.lastLine});
    }
    file.text = text + file.text.substr(copied);
}

const Omission* omissionFor(const Failure& failure, const Build& build) {
    if (failure.missing.starts_with(unbuiltMark)) {
        const auto index = parseInteger(failure.missing.substr(unbuiltMark.size())).value_or(-1);
        return 0 <= index && index < std::ssize(build.omissions) ? &build.omissions[index]
                                                                 : nullptr;
    }
    const Omission* any = nullptr;
    for (const Omission& omission : build.omissions) {
        if (omission.file != failure.location.file) continue;
        if (omission.firstLine <= failure.location.line &&
            failure.location.line <= omission.lastLine)
            return &omission;
        if (any == nullptr) any = &omission;
    }
    return any;
}

// A test that lacks a field of its class lacks what that field did.
const Omission& rootOf(const Omission& omission, const Build& build) {
    static const Pattern lacked(R"(symbol: (?:variable|method|class) (\w+))");
    const Match match = lacked.search(omission.errors[0].message);
    for (const Omission& earlier : build.omissions) {
        if (&earlier == &omission) break;
        if (match && earlier.definition == match[1]) return rootOf(earlier, build);
    }
    return omission;
}

}  // namespace

bool pruneErrors(const std::string& errors, Build& build) {
    const std::vector<PlacedError> placed = errorsIn(errors, build.built);
    const std::size_t before = build.omissions.size();
    // An error in the student's code often causes those in ours, so theirs go first.
    for (const bool isOwn : {true, false}) {
        for (ProjectFile& file : build.built.files) {
            if ((file.owner == FileOwner::Student) == isOwn) pruneFile(file, placed, build);
        }
        if (build.omissions.size() > before) return true;
    }
    return false;
}

void explainOmissions(const Build& build, Evidence& evidence) {
    for (const Omission& omission : build.omissions) {
        if (omission.owner != FileOwner::Student) continue;
        for (const Diagnostic& error : omission.errors) {
            if (evidence.diagnostics.size() < errorsShown) addOnce(evidence.diagnostics, error);
        }
    }
    std::size_t blocked = 0;
    for (CheckOutcome& outcome : evidence.checks) {
        if (outcome.failure.missing.empty()) continue;
        ++blocked;
        const Omission* found = omissionFor(outcome.failure, build);
        const Omission* cause = found == nullptr ? nullptr : &rootOf(*found, build);
        outcome.failure = {FailureKind::Interface, "the test is not part of the program"};
        if (cause == nullptr) continue;
        const Diagnostic& error = cause->errors[0];
        if (cause->owner == FileOwner::Student) {
            outcome.failure.message =
                format("needs {}, which does not compile",
                       cause->definition.empty() ? cause->file : cause->definition);
            outcome.failure.location = error.location;
        } else {
            outcome.failure.message = "does not compile with your code: " + error.message;
        }
    }
    if (blocked > 0 && blocked == evidence.checks.size() && !evidence.diagnostics.empty())
        evidence.obstacle = evidence.diagnostics[0].location.file + " does not compile";
}

}  // namespace assay::java
