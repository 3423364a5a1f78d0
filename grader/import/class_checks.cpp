#include <functional>
#include <utility>

#include "import/subjects.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

constexpr std::size_t mostMembers = 64;
// The check of everything has the rubric's number of cases; the others only share out the points.
constexpr int casesOfOneOperation = 30;

std::string wordFor(const std::string& sign) {
    static const std::map<std::string, std::string> words = {
        {"+", "Plus"},        {"-", "Minus"},     {"*", "Times"},    {"/", "Divided"},
        {"%", "Remainder"},   {"==", "Equal"},    {"!=", "Unequal"}, {"<", "Less"},
        {"<=", "AtMost"},     {">", "Greater"},   {">=", "AtLeast"}, {"+=", "Add"},
        {"-=", "Subtract"},   {"*=", "Multiply"}, {"/=", "Divide"},  {"&", "And"},
        {"|", "Or"},          {"^", "Xor"},       {"!", "Not"},      {"++", "Increment"},
        {"--", "Decrement"},  {"[]", "Index"},    {"()", "Call"},    {"<<", "Printing"},
        {"for", "Iteration"}, {"copy", "Copying"}};
    return words.contains(sign) ? words.at(sign) : "";
}

/// One name that `only` can select.
struct ClassOperation {
    std::string name;
    bool changes = false;
    bool takesValues = false;
    bool isView = false;  ///< it shows what an object holds, and changes nothing
};

class ClassWriter {
public:
    ClassWriter(const Record& record, Writing& writing) : record_(record), writing_(writing) {}

    std::optional<CheckedSubject> run(const std::vector<Function>& functions) && {
        Strings names = {record_.plain};
        for (const Function& one : record_.members) names.push_back(one.name);
        for (const Function& one : functions) names.push_back(one.name);
        const Behaviour behaviour = writing_.text.behaviourOf(names);
        if (!behaviour.outsideInput.empty())
            return refuse("it depends on " + behaviour.outsideInput);

        for (const Function& constructor : record_.constructors) addConstructor(constructor);
        if (record_.isAggregate && !record_.fields.empty())
            addConstructor({record_.plain, "", {}, record_.fields});
        for (Function member : record_.members) {
            member.parameters.insert(member.parameters.begin(),
                                     {"", {record_.name, member.isConst, 0, true}});
            add(member, true);
        }
        for (const Function& function : functions) add(function, false);
        if (!record_.isDefaultConstructible && !hasMaker_)
            return refuse("Assay cannot call any of its constructors");
        if (operations_.empty()) return refuse("Assay can call none of its members");
        if (members_.size() > mostMembers)
            return refuse(format("it has over {} members", mostMembers));

        CheckedSubject subject{record_.name};
        const bool isInstance = record_.alias != record_.plain;
        if (isInstance) subject.binding = format("using {} = {};\n", record_.alias, record_.name);
        members_.insert(members_.begin(), isInstance ? record_.alias : record_.name);
        subject.binding +=
            format("ASSAY_BIND_CLASS({});\n{}", join(members_, ", "), functionBindings_);
        writeChecks(behaviour, subject);
        return subject;
    }

private:
    std::nullopt_t refuse(const std::string& why) {
        writing_.unbound.push_back(format("{}: {}", record_.name, why));
        return std::nullopt;
    }

    bool isObject(const Type& type) const {
        return type.base == record_.name && type.pointers == 0;
    }
    bool isText(const Type& type) const {
        return type.base == "char" && type.isConst && type.pointers == 1;
    }
    bool isDrawn(const Type& type) const {
        return isText(type) || (type.pointers == 0 && writing_.types.isValue(type.base));
    }
    bool canWrite(const Function& function) const {
        return std::ranges::all_of(function.parameters, [&](const Variable& one) {
            return isObject(one.type) || isDrawn(one.type);
        });
    }

    // `write` makes the lambda's statement of the arguments. Its objects come before its values.
    void addOwn(const std::string& name, const Function& function,
                const std::function<std::string(Strings)>& write) {
        Strings objects, values, generators, arguments;
        bool needsGenerators = false;
        for (const auto& [word, type, hasBrackets, extents] : namedParameters(function)) {
            const std::string argument = isObject(type) && objects.empty() ? "self" : word;
            arguments.push_back(isText(type) ? argument + ".c_str()" : argument);
            if (isObject(type)) {
                objects.push_back(format("Student& {}", argument));
                continue;
            }
            values.push_back(
                format("{} {}", isText(type) ? "const std::string&" : type.base, argument));
            generators.push_back(
                ", " + writing_.types.generatorOf(isText(type) ? "std::string" : type.base));
            needsGenerators = needsGenerators || writing_.types.needsGenerator(type);
        }
        hasMaker_ = hasMaker_ || objects.empty();
        append(objects, values);
        addOnce(own_,
                format("operation<Student>(\"{}\", []({}) {{ {}; }}{})", name, join(objects, ", "),
                       write(arguments), needsGenerators ? join(generators, "") : ""));
    }

    void addConstructor(const Function& constructor) {
        const auto takesObject = [&](const Variable& one) { return isObject(one.type); };
        if (!canWrite(constructor) || std::ranges::any_of(constructor.parameters, takesObject)) {
            addOnce(writing_.unbound,
                    record_.name + ": a constructor whose arguments Assay cannot make up");
            return;
        }
        addOwn("make", constructor, [](const Strings& arguments) {
            return format("return Student({})", join(arguments, ", "));
        });
    }

    void note(const ClassOperation& operation) {
        ClassOperation* known = findBy(operations_, &ClassOperation::name, operation.name);
        if (known == nullptr) return operations_.push_back(operation);
        known->changes = known->changes || operation.changes;
        known->takesValues = known->takesValues || operation.takesValues;
    }

    void add(const Function& function, bool isMember) {
        const std::string& name = function.name;
        const std::vector<Variable>& parameters = function.parameters;
        if (isMember && isOneOf(name, {"=", "end", "cbegin", "cend"})) return;
        if (isMember && name == "begin") return note({.name = "for", .isView = true});
        if (name == "<<" && parameters.at(0).type.base == "std::ostream")
            return note({.name = name, .isView = true});
        const auto changesObject = [&](const Variable& one) {
            return isObject(one.type) && one.type.isChangeable();
        };
        const bool hasResult =
            isObject(function.result) || writing_.types.canReturn(function.result);
        const bool isKnown = function.isOperator ? addOperator(function)
                                                 : hasResult && (isMember ? addMember(function)
                                                                          : addFunction(function));
        if (isKnown) {
            const bool changes =
                std::ranges::any_of(parameters, changesObject) && !function.isStatic;
            const auto objects = std::ranges::count_if(
                parameters, [&](const Variable& one) { return isObject(one.type); });
            // Many courses leave `const` off, so whatever has a result may be a view.
            const bool isView = objects == 1 && !isObject(function.result) &&
                                (!changes || function.result.base != "void");
            note({name, changes, objects < std::ssize(parameters), isView});
        } else {
            addOnce(writing_.unbound,
                    format("{}{}{}: Assay cannot make up its arguments, or compare its result",
                           isMember ? record_.name + "::" : function.scope,
                           function.isOperator ? "operator" : "", name));
        }
    }

    // Assay finds a member by itself, unless it is overloaded or needs a generator.
    bool addMember(const Function& member) {
        const auto isUsual = [&](const Variable& one) {
            return isObject(one.type) ||
                   (writing_.types.canPass(one.type) && !writing_.types.needsGenerator(one.type));
        };
        const bool isAlone = std::ranges::none_of(record_.members, [&](const Function& other) {
            return other.name == member.name &&
                   other.parameters.size() + member.parameters.size() > 1 &&
                   std::ranges::count(record_.members, member.name, &Function::name) > 1;
        });
        if (member.isVariadic ||
            isOneOf(member.result.base, {"std::istream", "std::string_view"}) ||
            (member.result.pointers > 0 && member.result.base != "char"))
            return false;
        if (!isAlone || !std::ranges::all_of(member.parameters, isUsual)) {
            if (!canWrite(member)) return false;
            addOwn(member.name, member, [&](const Strings& arguments) {
                return format("return {}.{}({})", arguments[0], member.name,
                              join({arguments.begin() + 1, arguments.end()}, ", "));
            });
        }
        addOnce(members_, member.name);
        return true;
    }

    bool addFunction(const Function& function) {
        if (!canWrite(function) || (isObject(function.result) && function.result.isReference))
            return false;
        const std::string callee = writing_.bind(function, functionBindings_);
        addOwn(function.name, function, [&](const Strings& arguments) {
            return format("return {}({})", callee, join(arguments, ", "));
        });
        return true;
    }

    bool addOperator(const Function& function) {
        const std::string& sign = function.name;
        const Type& result = function.result;
        if (wordFor(sign).empty() || !canWrite(function) ||
            !(isObject(result) || writing_.types.canReturn(result)) ||
            (function.parameters.size() == 1 && !isOneOf(sign, {"-", "!", "++", "--", "()"})))
            return false;
        const auto use = [&](const Strings& arguments) {
            const std::string rest = join({arguments.begin() + 1, arguments.end()}, ", ");
            if (sign == "[]" || sign == "()")
                return format("{}{}{}{}", arguments[0], sign[0], rest, sign[1]);
            if (rest.empty()) return sign + arguments[0];
            return isOneOf(sign, {"++", "--"}) ? arguments[0] + sign
                                               : format("{} {} {}", arguments[0], sign, rest);
        };
        const bool hasValue = !result.isReference && result.base != "void";
        addOwn(sign, function, [&](const Strings& arguments) {
            return (hasValue ? "return " : "") + use(arguments);
        });
        if (!isOneOf(sign, {"[]", "()"}) || !result.isChangeable() || !isDrawn(result)) return true;
        Function assignment = function;
        assignment.parameters.push_back({"assigned", {result.base}});
        addOwn(sign, assignment, [&](const Strings& arguments) {
            return format("{} = {}", use({arguments.begin(), arguments.end() - 1}),
                          arguments.back());
        });
        return true;
    }

    // Each check has one operation, the first that fills an object, and, to see what a change did,
    // those that change nothing. So a slip in one member costs little else.
    std::string optionsFor(const ClassOperation& tested) const {
        Strings only;
        const auto filler = std::ranges::find_if(
            operations_, [](const ClassOperation& one) { return one.changes && one.takesValues; });
        if (filler != operations_.end()) only.push_back(filler->name);
        addOnce(only, tested.name);
        const bool hasPureView = std::ranges::any_of(
            operations_, [](const ClassOperation& one) { return one.isView && !one.changes; });
        for (const ClassOperation& other : operations_) {
            const bool shows =
                other.isView && (!other.changes || !hasPureView || tested.name == "copy");
            if (shows && (tested.changes || !tested.isView)) addOnce(only, other.name);
        }
        return format("{{\"{}\"}}", join(only, "\", \""));
    }

    std::string helperFor(const std::string& suite, const Behaviour& behaviour) const {
        return format(
            "// Random sequences of these operations, or of all.\n"
            "static void compare{}(const std::vector<std::string>& only) {{\n"
            "    using Student = student::{};\n{}{}"
            "    assay::expectLikeReference<Student>({{.only = only{}}}{});\n}}\n",
            suite, record_.alias,
            own_.empty() ? "" : "    using assay::like_reference::operation;\n",
            favourStatement(behaviour), behaviour.prints ? ", .printed = true" : "",
            own_.empty() ? "" : format(", {{\n        {}}}", join(own_, ",\n        ")));
    }

    void writeChecks(const Behaviour& behaviour, CheckedSubject& subject) {
        const std::string suite = writing_.suiteFor(record_.plain);
        subject.helper = helperFor(suite, behaviour);
        Strings taken = {"Everything"};
        const auto addShort = [&](const std::string& word, const std::string& body) {
            const std::string test = newId(word, taken);
            subject.checks.push_back(
                {format("{}.{}", suite, test),
                 format("TEST({}, {}) {{ assay::forCases({}, [] {{ compare{}{} }}); }}", suite,
                        test, casesOfOneOperation, suite, body)});
        };
        std::vector<ClassOperation> tested = operations_;
        if (record_.isCopyable && behaviour.freesMemory) tested.push_back({"copy", true});
        for (const ClassOperation& operation : tested) {
            const std::string word = wordFor(operation.name);
            addShort(word.empty() ? capitalised(operation.name) : word,
                     format("({});", optionsFor(operation)));
        }
        if (behaviour.freesMemory) addShort("Leaks", "({}); assay::expectNoLeak();");
        subject.checks.push_back({suite + ".Everything",
                                  format("TEST({0}, Everything) {{ compare{0}({{}}); }}", suite)});
    }

    const Record& record_;
    Writing& writing_;
    Strings members_;
    bool hasMaker_ = false;
    std::string functionBindings_;
    Strings own_;  ///< the operations that are written out
    std::vector<ClassOperation> operations_;
};

}  // namespace

std::optional<CheckedSubject> subjectForClass(const Record& record,
                                              const std::vector<Function>& functions,
                                              Writing& writing) {
    return ClassWriter(record, writing).run(functions);
}

}  // namespace assay::importing
