#include "intake/java_program.hpp"

#include "source/file_kinds.hpp"
#include "source/java_members.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool hasMainClass(const Answer& answer) {
    return std::ranges::any_of(answer.files,
                               [](const SourceFile& file) { return definesMain(file.text); });
}

// javac wants a public class in a file of its name.
void nameAfterClasses(Answer& answer) {
    for (SourceFile& file : answer.files) {
        if (answer.language != Language::Java || !definesMain(file.text)) continue;
        for (const JavaMember& member : javaMembersOf(file.text)) {
            if (member.parent >= 0 || member.kind != JavaMember::Kind::Type ||
                !member.mentions.contains("public"))
                continue;
            const std::string name =
                fs::path(file.name).replace_filename(member.names[0] + ".java");
            if (findBy(answer.files, &SourceFile::name, name) == nullptr) file.name = name;
        }
    }
    std::ranges::for_each(answer.rivals, nameAfterClasses);
}

}  // namespace

bool isRunByMainClass(const Problem& problem) {
    return problem.program && problem.deliverableIn(Language::Java) != nullptr &&
           !problem.hasCommands() && problem.suite.empty();
}

Answer findJavaProgram(const Submission& submission, const Problem& problem,
                       const GivenFor& given) {
    Answer answer = findAnswer(submission, problem, given);
    if (answer.files.empty()) {
        Deliverable any = *problem.deliverableIn(Language::Java);
        const std::string wanted = join(any.files, ", ");
        any.files = {"*.java"};
        if (Answer other = findAnswer(submission, {.deliverables = {any}}, given);
            hasMainClass(other)) {
            answer = std::move(other);
            answer.notes.push_back(format("Took the class with a main for {}.", wanted));
        }
    }
    nameAfterClasses(answer);
    return answer;
}

}  // namespace assay
