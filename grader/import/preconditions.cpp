#include "import/preconditions.hpp"

#include <utility>

#include "harness/like_reference/promises.hpp"
#include "import/documentation.hpp"
#include "import/file_roles.hpp"
#include "source/definitions.hpp"
#include "source/java_members.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

Strings promisesIn(const std::string& documentation) {
    static const Pattern sentence(R"((?:[^.;@\\]|\.\w)+|[@\\](?:[^.;@\\]|\.\w)+)");
    static const Pattern promise(
        R"((?i)\bpre-?conditions?\b|\bpre\s*:|[@\\]pre\b|\bassum|\brequires\b|\bmust (?:be|not)\b|\bguarantee|\bis (?:never|always)\b)");
    static const Pattern outcome(
        R"((?i)\b(?:throws?|otherwise|result must|return value|must not (?:modify|change|alter|mutate|use|call|sort|print|allocate))\b)");
    Strings found;
    for (const Match& match : sentence.searchAll(documentation)) {
        if (promise.search(match[0]) && !outcome.search(match[0])) addOnce(found, trim(match[0]));
    }
    return found;
}

std::string conditionIn(const std::string& sentence, const std::set<std::string>& parameters) {
    static const Pattern chain(R"(-?\w+(?:\s*(?:[<>]=?|!=)\s*-?\w+)+)");
    static const Pattern piece(R"(-?\w+|[<>!=]+)");
    static const Pattern worded(
        R"((\w+) (?:is|must be|to be) (positive|non-?negative|not negative|non-?zero))");
    static const Pattern hedge(R"((?i)\b(?:if|or|unless|when|not(?: be)? *$|must not)\b|[-+*/] )");
    if (hedge.search(sentence)) return "";
    const auto isKnown = [&](const std::string& word) {
        return parameters.contains(word) || parseInteger(word);
    };
    Strings conditions;
    for (const Match& match : chain.searchAll(sentence)) {
        const std::vector<Match> pieces = piece.searchAll(match[0]);
        for (std::size_t at = 0; at + 2 < pieces.size(); at += 2) {
            if (!isKnown(pieces[at][0]) || !isKnown(pieces[at + 2][0])) return "";
            conditions.push_back(
                format("{} {} {}", pieces[at][0], pieces[at + 1][0], pieces[at + 2][0]));
        }
    }
    for (const Match& match : worded.searchAll(sentence)) {
        if (!parameters.contains(match[1])) return "";
        conditions.push_back(match[1] + (match[2] == "positive"       ? " > 0"
                                         : match[2].ends_with("zero") ? " != 0"
                                                                      : " >= 0"));
    }
    return join(conditions, " && ");
}

std::set<std::string> parametersOf(const Definition& function) {
    std::set<std::string> names;
    for (std::size_t at = function.afterName; at < function.closing(function.afterName); ++at) {
        if (isOneOf(function.at(at + 1), {",", ")", "="})) names.insert(function.at(at));
    }
    return names;
}

// A comment's stars and slashes are no part of its sentences.
std::string sentencesOf(const std::string& comment) {
    static const Pattern margin(R"(^\s*(?:/\*+|//+|\*+/|\*)?(.*?)(?:\*+/)?\s*$)");
    static const Pattern parameter(R"(^\s*@param\s+(\w+)\s(.*))");
    static const Pattern sign(R"(\b(?:positive|non-?negative|not negative|non-?zero)\b)");
    static const Pattern bound(R"(\w\s*(?:[<>]=?|!=)\s*-?\w)");
    std::string text;
    for (const std::string& line :
         linesOf(replaceAll(replaceAll(comment, "&lt;", "<"), "&gt;", ">"))) {
        const std::string said = margin.fullMatch(line)[1];
        const Match tag = parameter.search(said);
        const Match word = tag ? sign.search(tag[2]) : Match();
        if (word && !contains(said, " or ") && !contains(said, " if ")) {
            text += format(". {} must be {}. ", tag[1], word[0]);
        } else {
            text += (tag && bound.search(tag[2]) ? ". Precondition: " + tag[2] : said) + " ";
        }
    }
    return text + ". ";
}

// A recursion may end outside its own precondition, as Euclid's does at 0. An assertion would then
// rule out every input that gets there.
bool mayBreakItself(const Definition& function, const std::string& condition) {
    static const Pattern notNegative(R"(\w+ >= 0)");
    for (std::size_t at = function.body; at < function.tokens.size(); ++at) {
        if (function.at(at) == function.name && function.at(at + 1) == "(" &&
            function.at(at - 1) != ".")
            return !notNegative.fullMatch(condition);
    }
    return false;
}

std::vector<Precondition> assertInJava(Files& solution, const Files& given) {
    static const Pattern guard(R"(\b(?:assert|throw)\b)"), parameter(R"((\w+)\s*[,)])");
    static const Pattern opening(R"(^\{(?:\s*(?:super|this)\s*\([^;]*;)?)");
    // Overloads differ in their number of parameters, as a rule.
    const auto headOf = [](const JavaMember& method, const std::string& code) {
        return code.substr(method.begin,
                           (method.body != 0 ? method.body : method.end) - method.begin);
    };
    const auto keyOf = [&](const JavaMember& method, const std::vector<JavaMember>& all,
                           const std::string& code) {
        return format("{} {}", checkNameOf(method, all),
                      parameter.searchAll(headOf(method, code)).size());
    };
    std::map<std::string, std::string> documentation;
    for (const Files* files : {&given, &std::as_const(solution)}) {
        for (const auto& [path, text] : *files) {
            const auto members =
                path.ends_with(".java") ? javaMembersOf(text) : std::vector<JavaMember>();
            for (const JavaMember& member : members) {
                if (member.kind == JavaMember::Kind::Method)
                    documentation[keyOf(member, members, lexSource(text).code)] +=
                        sentencesOf(commentBefore(member, text));
            }
        }
    }
    static const Pattern takesList(R"(\([^)]*(?:\[\]|List<))");
    std::vector<Precondition> found;
    for (auto& [path, text] : solution) {
        const std::string code = lexSource(text).code;
        const std::vector<JavaMember> members = javaMembersOf(text);
        for (auto method = members.rbegin(); method != members.rend(); ++method) {
            if (method->kind != JavaMember::Kind::Method || method->body == 0) continue;
            const std::string body = code.substr(method->body, method->end - method->body);
            if (guard.search(body) || wordsIn(headOf(*method, code)).contains("private")) continue;
            std::set<std::string> parameters;
            for (const Match& match : parameter.searchAll(headOf(*method, code)))
                parameters.insert(match[1]);
            for (const std::string& sentence :
                 promisesIn(documentation[keyOf(*method, members, code)])) {
                const std::string condition = conditionIn(sentence, parameters);
                // No check passes null.
                if (condition.empty() && wordsIn(sentence).contains("null")) continue;
                if (condition.empty() && takesList.search(headOf(*method, code)) &&
                    sequences::saysOnlyThatInputIsSorted(sentence))
                    continue;
                found.push_back({checkNameOf(*method, members), sentence, condition});
                if (condition.empty()) continue;
                // A recursion's last call need not keep to it. Any other of the solution's must, as
                // a student's method may refuse what it rules out.
                const bool isCalled = std::ranges::any_of(members, [&](const JavaMember& caller) {
                    return caller.kind == JavaMember::Kind::Method && caller.body != 0 &&
                           caller.names[0] != "main" &&
                           contains(code.substr(caller.body, caller.end - caller.body),
                                    method->names[0] + "(");
                });
                const std::string orRecurs = format(
                    " || StackWalker.getInstance().<Boolean>walk(allCalls -> allCalls.skip(1)"
                    R"(.anyMatch(aCall -> aCall.getMethodName().equals("{}"))"
                    R"( && "{}".equals(aCall.getFileName()))))",
                    method->names[0], fs::path(path).filename().string());
                text.insert(method->body + opening.search(body)[0].size(),
                            format(" assert {}{};", condition, isCalled ? orRecurs : ""));
            }
        }
    }
    return found;
}

}  // namespace

std::vector<Precondition> assertPreconditions(Files& solution, const Files& given) {
    if (!solution.empty() && solution.begin()->first.ends_with(".java"))
        return assertInJava(solution, given);
    std::map<std::string, std::string> documentation = documentationIn(given, solution);
    std::vector<Precondition> found;
    for (auto& [path, text] : solution) {
        const std::vector<Definition> definitions = definitionsIn(text, path);
        std::vector<const Definition*> functions = withMembers(definitions);
        const std::size_t sizeBefore = text.size();
        for (auto one = functions.rbegin(); one != functions.rend(); ++one) {
            const Definition& function = **one;
            if (function.kind != Definition::Kind::Function || function.body == 0 ||
                function.mentionsAny({"assert", "throw"}))
                continue;
            for (const std::string& sentence : promisesIn(documentation[function.name])) {
                std::string condition = conditionIn(sentence, parametersOf(function));
                if (mayBreakItself(function, condition)) condition.clear();
                found.push_back({function.name, sentence, condition});
                if (!condition.empty())
                    text.insert(function.tokens[function.body].position + 1,
                                format(" assert({});", condition));
            }
        }
        if (text.size() != sizeBefore) text.insert(0, "#include <assert.h>\n");
    }
    return found;
}

}  // namespace assay::importing
