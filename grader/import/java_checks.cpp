#include "import/java_checks.hpp"

#include "harness/like_reference/running_reference.hpp"
#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "import/observer.hpp"
#include "source/java_members.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

sequences::Recording surveyOf(DraftFolder& folder) {
    folder.save();
    Grader& grader = folder.grader();
    const Checker none;
    return sequences::surveyReference(
        {grader.assignment(), grader.machine(), grader.toolkits(), none},
        grader.rubric().problems[0]);
}

/// What students can read before they start.
class Brief {
public:
    explicit Brief(const Draft& draft) : hasStarter_(draft.stubs.has_value()) {
        for (const auto& [path, text] :
             overlaid(draft.provided, draft.stubs.value_or(draft.reference))) {
            if (isHandout(path)) handout_.merge(wordsIn(text));
            if (!path.ends_with(".java")) continue;
            code_.merge(wordsIn(text));
            const std::vector<JavaMember> members = javaMembersOf(text);
            for (const JavaMember& member : members) {
                // A stub that Assay writes keeps only Javadoc.
                const std::string comment = commentBefore(member, text);
                if (member.kind == JavaMember::Kind::Method &&
                    (hasStarter_ ? !comment.empty() : contains(comment, "/**")))
                    described_.insert(checkNameOf(member, members));
            }
        }
    }

    bool names(const std::string& check) const {
        const Strings parts = split(check, ".");
        return !hasStarter_ || std::ranges::all_of(parts, [&](const std::string& word) {
            return word == "new" || code_.contains(word) || handout_.contains(word);
        });
    }

    bool describes(const std::string& check) const {
        return described_.contains(check) || handout_.contains(split(check, ".").back());
    }

private:
    bool hasStarter_;
    std::set<std::string> code_, handout_, described_;
};

std::string reasonToLeaveOut(const sequences::Member& member, const Brief& brief) {
    if (!brief.names(member.name))
        return "the starter never names it, so it is taken to be your own helper";
    const bool isText =
        member.name.ends_with(".toString") || member.effect == sequences::Effect::Output;
    return isText && !brief.describes(member.name)
               ? "no comment or handout says what its text is to be"
               : "";
}

}  // namespace

void chooseJavaChecks(DraftFolder& folder, const fs::path& course) {
    Draft& draft = folder.draft();
    Strings& without = draft.problems[0].without;
    const Brief brief(draft);
    sequences::Recording survey;
    try {
        survey = surveyOf(folder);
    } catch (const GraderError& error) {
        if (!findProgram("javac")) throw;
        throw InputError(format("{}: {}", course.string(), error.what()));
    }
    for (const sequences::Member& member : survey.members) {
        const std::string reason = member.isChecked ? reasonToLeaveOut(member, brief) : "";
        if (reason.empty() || has(without, member.name)) continue;
        without.push_back(member.name);
        draft.unbound.push_back(format(
            "{}: {}. To check it, take it from 'without' in rubric.yaml.", member.name, reason));
    }
    if (!without.empty()) survey = surveyOf(folder);
    append(draft.unbound, survey.unchecked);
    append(draft.decisions, survey.remarks);
    append(draft.faults, survey.questions);
    if (findBy(survey.members, &sequences::Member::isChecked, true) != nullptr) return;
    draft.unbound.insert(draft.unbound.begin(), "");
    throw InputError(
        format("{}: it has no tests, and no method that Assay can check by itself. For a whole "
               "program, add inputs as NAME.in; otherwise add JUnit tests{}",
               course.string(), join(draft.unbound, "\n  ")));
}

}  // namespace assay::importing
