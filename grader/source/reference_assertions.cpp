#include "source/reference_assertions.hpp"

#include <utility>

#include "source/value_flow.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using Definitions = std::vector<Definition>;

bool isHelper(const Definition& definition) {
    return definition.kind != Definition::Kind::Check &&
           definition.kind != Definition::Kind::Binding;
}

bool changesArguments(const Definition& function) {
    bool isConst = false;
    for (std::size_t at = function.afterName; at < function.closing(function.afterName); ++at) {
        if (function.at(at) == "&" && !std::exchange(isConst, false)) return true;
        isConst = isConst || function.at(at) == "const";
    }
    return false;
}

// Adds the helpers that mention any of the names, at any remove.
void addUsers(std::set<std::string>& names, const Definitions& definitions,
              const std::set<std::string>& except) {
    for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
        for (const Definition& helper : definitions) {
            if (isHelper(helper) && !except.contains(helper.name) && helper.mentionsAny(names))
                names.insert(helper.name);
        }
    }
}

Vocabulary vocabularyOf(const Definitions& definitions) {
    Vocabulary words;
    for (const Definition& definition : definitions) {
        if (definition.kind == Definition::Kind::Binding) words.bound.insert(definition.name);
        const auto asserts = [&](const Token& token) { return words.isAssertion(token.text); };
        if (definition.kind == Definition::Kind::Function &&
            std::ranges::any_of(definition.tokens, asserts))
            words.assertions.insert(definition.name);
    }
    words.ofStudent = {"student", "printed"};
    addUsers(words.ofStudent, definitions, words.bound);
    for (const Definition& definition : definitions) {
        if (definition.kind == Definition::Kind::Function &&
            words.bound.contains(definition.name) && changesArguments(definition))
            words.changeArguments.insert(definition.name);
        // A fixture's members may hold the student's results.
        const bool isFixture =
            definition.kind == Definition::Kind::Type && definition.mentionsAny({"student"});
        for (std::size_t at = 0; isFixture && at < definition.tokens.size(); ++at) {
            if (definition.tokens[at].isName() && !words.bound.contains(definition.at(at)) &&
                !words.isAssertion(definition.at(at)) &&
                isOneOf(definition.at(at + 1), {"(", "=", ";", "{"}))
                words.ofStudent.insert(definition.at(at));
        }
    }
    std::set<std::string> others = words.ofStudent;
    others.insert(words.assertions.begin(), words.assertions.end());
    words.ofReference = words.bound;
    addUsers(words.ofReference, definitions, others);
    return words;
}

ValueFlow flowOf(const Definition& code, const Vocabulary& words, bool givenStudentsValues) {
    return {code, words,
            isHelper(code) && givenStudentsValues ? ValueFlow::Parameters::MayBeStudents
                                                  : ValueFlow::Parameters::Inputs};
}

// The names of helpers that may be called with a student's value.
std::set<std::string> receiversOfStudentsValues(const Definitions& definitions,
                                                const Vocabulary& words) {
    std::set<std::string> names;
    for (std::size_t known = -1; std::exchange(known, names.size()) != names.size();) {
        for (const Definition& code : definitions) {
            const ValueFlow flow = flowOf(code, words, names.contains(code.name));
            for (std::size_t at = code.afterName; at < code.tokens.size(); ++at) {
                if (code.at(at + 1) != "(" || flow.originOf(at + 1, code.closing(at + 1)).student)
                    names.insert(code.at(at));
            }
        }
    }
    return names;
}

// Whether the code has a `using` of `student`, after which a plain name may be the student's.
bool importsStudents(const Definition& code) {
    for (std::size_t at = 0; at < code.tokens.size(); ++at) {
        if (code.at(at) == "using" &&
            (code.at(at + 1) == "student" || code.at(at + 2) == "student"))
            return true;
    }
    return false;
}

struct FoundAssertion {
    int line = 0;
    std::string operands;  ///< as text, without any student::
    Origin origin;
    std::set<std::string> wholeResults;
};

// `if (...) fail(...)` counts as an assertion too.
std::vector<FoundAssertion> assertionsIn(const Definition& code, const Vocabulary& words,
                                         const ValueFlow& flow) {
    std::vector<FoundAssertion> assertions;
    for (std::size_t at = code.afterName; at < code.tokens.size(); ++at) {
        if (code.at(at + 1) != "(") continue;
        const std::size_t end = code.closing(at + 1);
        std::size_t then = end + 1;
        while (isOneOf(code.at(then), {"{", "assay", "::"})) ++then;
        const bool guardsFailure =
            code.at(at) == "if" &&
            isOneOf(code.at(then), {"fail", "FAIL", "ADD_FAILURE", "RC_FAIL"});
        if (!guardsFailure && !words.isAssertion(code.at(at))) continue;
        std::string operands;
        for (std::size_t next = at + 1; next < end; ++next) operands += code.at(next);
        assertions.push_back({code.tokens[at].line, replaceAll(operands, "student::", ""),
                              flow.originOf(at, end), flow.wholeResultsIn(at + 1, end)});
    }
    return assertions;
}

}  // namespace

std::vector<Diagnostic> findAssertionsOnReference(const Definitions& definitions) {
    const Vocabulary words = vocabularyOf(definitions);
    const std::set<std::string> receivers = receiversOfStudentsValues(definitions, words);
    std::vector<Diagnostic> found;
    for (const Definition& code : definitions) {
        const auto importsForFile = [&](const Definition& other) {
            return other.file == code.file && other.at(0) == "using" && importsStudents(other);
        };
        if (importsStudents(code) || std::ranges::any_of(definitions, importsForFile)) continue;
        const bool isUnknown = receivers.contains(code.name) || code.kind == Definition::Kind::Type;
        const auto assertions = assertionsIn(code, words, flowOf(code, words, isUnknown));
        for (const FoundAssertion& suspect : assertions) {
            // Checking a reference result is fine if another assertion compares the student's with
            // it.
            std::set<std::string> calls = suspect.origin.referenceCalls;
            for (const FoundAssertion& other : assertions) {
                if (!other.origin.student) continue;
                if (other.operands == suspect.operands) calls.clear();
                for (const std::string& call : other.wholeResults) calls.erase(call);
            }
            if (!suspect.origin.student && !calls.empty())
                found.push_back({{code.file, suspect.line}, split(*calls.begin(), "(")[0]});
        }
    }
    return found;
}

}  // namespace assay
