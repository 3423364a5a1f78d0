#include "import/generated_checks.hpp"

#include <utility>

#include "harness/like_reference/promises.hpp"
#include "import/documentation.hpp"
#include "source/declarations.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

std::vector<Declaration> declarationsOfAll(const Files& files) {
    std::vector<Declaration> all;
    for (const auto& [path, text] : files) {
        if (languageOfFile(path) != nullptr) append(all, declarationsIn(text));
    }
    return all;
}

Files codeOf(const Draft& draft) {
    Files code = draft.reference;
    code.insert(draft.provided.begin(), draft.provided.end());
    return code;
}

std::string sourceNameOf(const Function& function) {
    return (function.isOperator ? "operator" : "") + function.name;
}

const Record* classUsedBy(const Function& function, const TypeTable& types) {
    for (const Variable& parameter : function.parameters) {
        if (const Record* record = types.classOf(parameter.type)) return record;
    }
    return types.classOf(function.result);
}

bool isException(const Record& record) {
    return findBy(record.members, &Function::name, "what") != nullptr;
}

std::string preludeFor(const SolutionInterface& solution, const TypeTable& types) {
    std::string text = "#pragma once\n\n";
    for (const std::string& header : solution.libraryHeaders)
        text += format("#include <{}>\n", header);
    text += "#include \"assay/bind.hpp\"\n";
    for (const std::string& header : solution.headers) text += format("#include \"{}\"\n", header);
    text += '\n';
    for (const Record& record : solution.declared.records) {
        const Strings layout = types.layoutOfNode(record);
        const auto passesIt = [&](const Function& function) {
            return function.result.base == record.name ||
                   std::ranges::any_of(function.parameters, [&](const Variable& one) {
                       return one.type.base == record.name;
                   });
        };
        if (layout.empty() || std::ranges::none_of(solution.declared.functions, passesIt)) continue;
        text += format("ASSAY_BIND_{}({}, {});\n", layout.size() == 2 ? "LIST" : "TREE",
                       record.name, join(layout, ", "));
    }
    return text;
}

}  // namespace

// A helper that the solution adds to the starter is not asked of students. What the starter names,
// even in a comment or a handout, is.
std::vector<Function> GeneratedChecks::askedFor(const std::vector<Function>& functions) {
    Files given = draft_.given();
    const auto isNamed = [&](const std::string& name) {
        const Pattern word(R"((?:^|\W))" +
                           replaceAll(Pattern::literal(name), "operator", R"(operator\s*)") +
                           R"((?:\W|$))");
        return name != "main" && std::ranges::any_of(given, [&](const auto& file) {
                   return static_cast<bool>(word.search(file.second));
               });
    };
    const std::vector<Declaration> solved = declarationsOfAll(draft_.reference);
    const bool isProgram =
        draft_.stubs ? findBy(solved, &Declaration::name, "main") != nullptr : text_.isProgram();
    for (const auto& file : draft_.stubs ? Files() : draft_.reference) {
        if (isHeaderFile(file.first)) given.insert(file);
    }
    const bool starterTells =
        isProgram || (draft_.stubs && std::ranges::any_of(solved, isNamed, &Declaration::name));
    std::vector<Function> asked;
    for (const Function& function : functions) {
        if (function.name == "main") continue;
        if (contains(lowerCase(function.name), "hash") && function.result.pointers == 0 &&
            isOneOf(function.result.base,
                    {"int", "unsigned int", "long", "unsigned long", "unsigned long long"})) {
            addOnce(draft_.unbound, format("{}{}: how to hash is the student's own choice",
                                           function.scope, function.name));
        } else if (!starterTells || isNamed(sourceNameOf(function))) {
            asked.push_back(function);
        } else {
            addOnce(draft_.unbound,
                    format("{}{}: {}, so it is taken for your own helper", function.scope,
                           sourceNameOf(function),
                           draft_.stubs ? "the starter never names it" : "no header declares it"));
        }
    }
    return asked;
}

// One call alone shows nothing of functions that share a state, nor that their helpers are right.
std::vector<Function> GeneratedChecks::withoutStateful(std::vector<Function> functions) {
    std::map<std::string, Strings> usersByGlobal;
    for (const Function& function : functions) {
        for (const std::string& global : text_.globalsOf({function.name}))
            addOnce(usersByGlobal[global], function.name);
    }
    for (const auto& [global, users] : usersByGlobal) {
        const Function* only =
            users.size() == 1 ? findBy(functions, &Function::name, users[0]) : nullptr;
        if (users.size() == 1 && (only == nullptr || !only->parameters.empty()))
            continue;  // It may be a memo.
        const std::set<std::string> module = text_.reachedFrom(users);
        std::erase_if(functions, [&, &name = global](const Function& function) {
            if (!module.contains(function.name)) return false;
            draft_.unbound.push_back(
                format("{}{}: it is part of a module that keeps its state in {}, and needs checks "
                       "that make several calls",
                       function.scope, function.name, name));
            return true;
        });
    }
    return functions;
}

// A generated check takes only the solution's own result.
void GeneratedChecks::askAboutResults(const std::vector<Function>& functions) {
    for (const Function& function : functions) {
        const std::string head = format("{} {}", function.result.spelled(), function.name);
        const Strings promises = sequences::promisesOf(head, documentation_[function.name]);
        const bool isList = contains(function.result.base, "<") || function.result.pointers > 0;
        if (has(promises, "FREES_TIES") || has(promises, "MAY_TIE") ||
            (isList && has(promises, "ANY_ORDER"))) {
            addOnce(draft_.faults,
                    format("{}{}: several results may be right, and its checks take only yours; "
                           "give them a judgedBy function, or import again once its comment says "
                           "which is wanted, as in \"the first\", or \"Only one result is right\".",
                           function.scope, function.name));
        }
    }
}

GeneratedChecks::GeneratedChecks(Draft& draft, const fs::path& root)
    : draft_(draft),
      text_(codeOf(draft)),
      documentation_(documentationIn(draft.given(), draft.reference)) {
    const SolutionInterface solution = readSolution(draft, root);
    const TypeTable types(solution.declared);
    Writing writing{solution, types, text_, draft.unbound};
    prelude_ = preludeFor(solution, types);

    const std::vector<Declaration> solved = declarationsOfAll(draft.reference);
    const auto isStudents = [&](const Function& function) {
        return std::ranges::any_of(solved, [&](const Declaration& one) {
            return one.hasBody && one.name == sourceNameOf(function);
        });
    };
    std::map<const Record*, std::vector<Function>> byClass;
    for (const Function& function : askedFor(solution.declared.functions)) {
        const bool isDetail =
            contains(function.scope, "detail") || contains(function.scope, "internal");
        if (isStudents(function) && !isDetail)
            byClass[classUsedBy(function, types)].push_back(function);
    }
    for (const Record& record : solution.declared.records) {
        Record asked = record;
        asked.members = askedFor(record.members);
        if (isException(record) ||
            (std::ranges::none_of(asked.members, isStudents) && byClass[&record].empty()))
            continue;
        if (types.classOf({record.name}) == nullptr) {
            draft.unbound.push_back(
                format("the members of {}: {}", record.name,
                       !record.isInHeader  ? "a class must be declared in a header"
                       : record.isAbstract ? "it is abstract"
                                           : "it is passed to other functions as plain data"));
        } else if (auto subject = subjectForClass(asked, byClass[&record], writing)) {
            askAboutResults(asked.members);
            askAboutResults(byClass[&record]);
            subjects_.push_back(std::move(*subject));
        }
    }
    for (const Function& function : withoutStateful(byClass[nullptr])) {
        if (auto subject = subjectForFunction(function, writing)) {
            askAboutResults({function});
            subjects_.push_back(std::move(*subject));
        }
    }
    noteUnread(solution);
    append(draft.unbound, solution.unread);
    if (findBy(solved, &Declaration::name, "main") != nullptr)
        draft.unbound.emplace_back("main: a whole program needs cases; add inputs as NAME.in");
}

// castxml passes over templates, and over functions with an rvalue reference.
void GeneratedChecks::noteUnread(const SolutionInterface& solution) {
    std::vector<Function> seen = solution.declared.functions;
    for (const Record& record : solution.declared.records) {
        append(seen, record.members);
        seen.push_back({record.plain});
    }
    for (const auto& [path, text] : draft_.reference) {
        for (const Declaration& one :
             isHeaderFile(path) ? declarationsIn(text) : std::vector<Declaration>()) {
            const bool mayBeMissed =
                contains(one.parameters, "&&") ||
                (one.text.starts_with("template") && !contains(one.text, ">::"));
            if (mayBeMissed && !one.name.starts_with("operator") &&
                findBy(seen, &Function::name, one.name) == nullptr)
                addOnce(
                    draft_.unbound,
                    one.name +
                        ": it is a template or takes an rvalue reference, and needs an adapter");
        }
    }
}

Files GeneratedChecks::files() const {
    std::string binding = prelude_;
    std::string checks =
        "#include \"assay/check.hpp\"\n#include \"binding.hpp\"\n\n"
        "namespace any_input = assay::any_input;\n";
    for (const CheckedSubject& subject : subjects_) {
        binding += subject.binding;
        checks += format("\n{}", subject.helper);
        for (const CheckedSubject::Check& check : subject.checks)
            checks += format("{}\n", check.code);
    }
    return {{"binding.hpp", binding}, {"checks.cpp", checks}};
}

bool GeneratedChecks::dropUncompilable(const std::string& errors) {
    static const Pattern place(R"(\b(binding\.hpp|checks\.cpp):(\d+))");
    static const Pattern firstError("error: (.*)|$");
    const Files texts = files();
    const std::size_t count = subjects_.size();
    for (const Match& match : place.searchAll(errors)) {
        const std::string line = nthLine(texts.at(match[1]), match.number(2) - 1);
        const auto hasLine = [&](const CheckedSubject& subject) {
            return line.size() > 1 &&
                   (has(linesOf(subject.binding + subject.helper), line) ||
                    findBy(subject.checks, &CheckedSubject::Check::code, line) != nullptr);
        };
        const auto subject = std::ranges::find_if(subjects_, hasLine);
        if (subject == subjects_.end()) continue;
        draft_.unbound.push_back(
            format("{}: its checks do not compile, so it needs an adapter ({})", subject->name,
                   shorten(firstError.search(errors)[1], 200)));
        subjects_.erase(subject);
    }
    return subjects_.size() < count;
}

// Results are then compared to about a millionth of their usual size.
bool GeneratedChecks::fitTolerance(CheckedSubject& subject, Magnitudes magnitudes) {
    // Another order of operations leaves errors of up to about 1e-13 in a double. In a float they
    // are near the usual tolerance already, so only the instructor may tighten that.
    constexpr int leastUnit = -4, leastOfDouble = -9, leastOfFloat = -3;
    const bool isFloat = subject.function && subject.function->result.spelled() == "float";
    const int unit = magnitudes.median + 3;
    const auto optionFor = [](int power) {
        return format(".tolerance = assay::toleranceAt(1e{})", power);
    };
    if (isFloat || unit >= -1 || magnitudes.largest >= 0 || magnitudes.largest < leastOfDouble) {
        const int bound = magnitudes.largestOnSmallInput + 1;
        if (bound > (isFloat ? leastOfFloat : leastOfDouble)) return false;
        addOnce(draft_.faults,
                format("{}: its results on small inputs are all below 1e{}, so the checks can "
                       "hardly tell them from 0. Unless they are only rounding errors, give "
                       "expectLikeReference in checks.cpp the option `{{{}}}`.",
                       subject.name, bound, optionFor(bound)));
        return false;
    }
    const std::string option = optionFor(std::max(unit, leastUnit));
    const auto addOption = [&](std::string& code) {
        code = replaceAll(code, "}, student::", format(", {}}}, student::", option));
        code = replaceAll(code, "(student::", format("({{{}}}, student::", option));
    };
    addOption(subject.helper);
    for (CheckedSubject::Check& check : subject.checks) addOption(check.code);
    draft_.decisions.push_back(format("{}: its results are about 1e{}, so its checks have `{}`.",
                                      subject.name, magnitudes.median, option));
    return true;
}

bool GeneratedChecks::learnFrom(const std::vector<CheckOutcome>& calibration) {
    bool hasChanged = false;
    for (CheckedSubject& subject : subjects_) {
        if (const auto magnitudes = magnitudesOf(subject, calibration))
            hasChanged |= fitTolerance(subject, *magnitudes);
        if (!seldomVaries(subject, calibration)) continue;
        draft_.faults.push_back(format(
            "{}: your solution gives one result on nearly every generated input, so a constant "
            "could pass; in checks.cpp, add inputs with other results, as in "
            "`assay::expectLikeReference(student::{}, …)`.",
            subject.name, subject.name.substr(subject.name.find_last_of(':') + 1)));
    }
    return hasChanged;
}

void GeneratedChecks::dropCheck(const std::string& name, const std::string& why) {
    for (CheckedSubject& subject : subjects_)
        std::erase_if(subject.checks,
                      [&](const CheckedSubject::Check& check) { return check.name == name; });
    std::erase_if(subjects_, [](const CheckedSubject& subject) { return subject.checks.empty(); });
    draft_.unbound.push_back(format("the check {}: {}", name, why));
}

}  // namespace assay::importing
