#include "import/subjects.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

bool isLength(const Variable& parameter) {
    static const Pattern name(
        R"((?i)[nm]\d?|n[ab]|\w*(?:size|len|length|count|sz)\w?|num\w*|n_\w+|n(?-i:[A-Z])\w+)");
    static const Pattern integer(R"((?:unsigned |long |short )*(?:int|long|short))");
    return parameter.type.pointers == 0 && !parameter.type.isChangeable() &&
           integer.fullMatch(parameter.type.base) && name.fullMatch(parameter.name);
}

// The next parameter that is named like a length, or else the last one before. A `size` is surer
// than a `num`, which may be a value to look for.
const Variable* lengthFor(const std::vector<Variable>& parameters, std::size_t array) {
    static const Pattern sure("(?i)size|len|sz");
    const auto isSure = [](const Variable& one) { return isLength(one) && sure.search(one.name); };
    const bool hasSure = std::ranges::any_of(parameters, isSure);
    const Variable* length = nullptr;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (!(hasSure ? isSure(parameters[at]) : isLength(parameters[at]))) continue;
        length = &parameters[at];
        if (at > array) break;
    }
    return length;
}

// The names tell what the types cannot: which integer is an array's length.
std::string statementsForArguments(const Function& function, const TypeTable& types,
                                   Strings& arguments) {
    const std::vector<Variable> parameters = namedParameters(function);
    std::map<std::string, std::string> arrayByLength;
    std::set<std::string> made;
    std::string code;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const auto& [name, type, hasBrackets, extents] = parameters[at];
        if (!types.isArray(type)) continue;
        for (const std::string& extent : extents) {
            if (findBy(parameters, &Variable::name, extent) != nullptr &&
                made.insert(extent).second)
                code += format("    const int {} = *rc::gen::inRange(1, 6);\n", extent);
        }
        if (!extents.empty()) {
            code += format("    const auto {} = *rc::gen::container<std::vector<{}>>({}, {});\n",
                           name, type.base, join(extents, " * "), types.generatorOf(type.base));
            continue;
        }
        const Variable* length = lengthFor(parameters, at);
        const bool isShared = length != nullptr && arrayByLength.contains(length->name);
        // After the arrays and their length, a bare pointer is where a result goes.
        const bool isOutput = isShared && !hasBrackets && !type.isConst && length < &parameters[at];
        const std::string list = format("std::vector<{}>", type.base);
        if (length == nullptr || isOutput || isShared) {
            code += format(
                "    const auto {} = *rc::gen::container<{}>({}, {});\n", name, list,
                length == nullptr || isOutput ? "1" : arrayByLength[length->name] + ".size()",
                types.generatorOf(type.base));
        } else {
            code += format("    const auto {} = *{};\n", name, types.generatorOf(list));
            arrayByLength[length->name] = name;
        }
    }
    for (const auto& [name, type, hasBrackets, extents] : parameters) {
        if (arrayByLength.contains(name)) {
            arguments.push_back(
                format("static_cast<{}>({}.size())", type.base, arrayByLength[name]));
            continue;
        }
        arguments.push_back(name);
        const bool isText = type.pointers > 0 || type.base == "std::string_view";
        if (!types.isArray(type) && !made.contains(name))
            code += format("    const auto {} = *{};\n", name,
                           types.generatorOf(isText ? "std::string" : type.base));
    }
    return code;
}

std::string whyNotBound(const Function& function, const Behaviour& behaviour,
                        const TypeTable& types) {
    if (function.isOperator) return "it is an operator of no bound class";
    if (function.isVariadic) return "it takes any number of arguments";
    for (const Variable& parameter : function.parameters) {
        if (!types.canPass(parameter.type))
            return format("Assay cannot make up its parameter '{}'", parameter.name);
        if (types.isArray(parameter.type) && parameter.hasBrackets && parameter.extents.empty() &&
            std::ranges::none_of(function.parameters, isLength))
            return format("no parameter is named like the length of '{}'", parameter.name);
    }
    if (!types.canReturn(function.result)) return "Assay cannot compare what it returns";
    if (!behaviour.outsideInput.empty()) return "it depends on " + behaviour.outsideInput;
    const bool changesAny = std::ranges::any_of(
        function.parameters, [](const Variable& one) { return one.type.isChangeable(); });
    if (function.result.spelled() == "void" && !changesAny && !behaviour.prints)
        return "it has no result to compare";
    return "";
}

bool needsOwnArguments(const Function& function, const TypeTable& types) {
    const auto isSpecial = [&](const Variable& one) {
        return types.isArray(one.type) || types.needsGenerator(one.type);
    };
    const auto isPlain = [&](const Variable& one) {
        return types.isValue(one.type.base) || one.type.base == "std::string_view";
    };
    return std::ranges::any_of(function.parameters, isSpecial) &&
           std::ranges::all_of(function.parameters, isPlain);
}

}  // namespace

std::optional<CheckedSubject> subjectForFunction(const Function& function, Writing& writing) {
    const Behaviour behaviour = writing.text.behaviourOf({function.name});
    CheckedSubject subject{function.scope + (function.isOperator ? "operator" : "") +
                           function.name};
    if (const std::string why = whyNotBound(function, behaviour, writing.types); !why.empty()) {
        writing.unbound.push_back(format("{}: {}", subject.name, why));
        return std::nullopt;
    }
    subject.function = function;
    const std::string suite = writing.suiteFor(function.name);
    Strings arguments = {writing.bind(function, subject.binding)};
    const std::string statements = needsOwnArguments(function, writing.types)
                                       ? statementsForArguments(function, writing.types, arguments)
                                       : "";
    const std::string comparison =
        format("assay::expectLikeReference({}{});", behaviour.prints ? "{.printed = true}, " : "",
               join(arguments, ", "));
    if (function.parameters.empty()) {
        subject.checks = {
            {suite + ".Result", format("TEST({}, Result) {{ {} }}", suite, comparison)}};
        return subject;
    }
    subject.helper = format(
        "static void compare{}(any_input::Range range) {{\n    any_input::keepTo(range);\n{}{}    "
        "{}\n}}\n",
        suite, favourStatement(behaviour), statements, comparison);
    for (const char* range : {"Small", "Usual", "Edges"}) {
        subject.checks.push_back(
            {format("{}.{}", suite, range),
             format("RC_GTEST_PROP({0}, {1}, ()) {{ compare{0}(any_input::Range::{1}); }}", suite,
                    range)});
    }
    if (behaviour.freesMemory) {
        subject.checks.push_back(
            {suite + ".Leaks",
             format("RC_GTEST_PROP({0}, Leaks, ()) {{\n    "
                    "compare{0}(any_input::Range::Small);\n    assay::expectNoLeak();\n}}",
                    suite)});
    }
    return subject;
}

}  // namespace assay::importing
