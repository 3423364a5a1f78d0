#include "import/castxml.hpp"

#include <map>
#include <pugixml.hpp>
#include <set>
#include <unordered_map>

#include "model/language.hpp"
#include "source/type_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/process.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

using Node = pugi::xml_node;

std::string textOf(Node node, const char* attribute) { return node.attribute(attribute).value(); }
bool isSet(Node node, const char* attribute) { return node.attribute(attribute).as_bool(); }
bool isRecord(Node node) { return isOneOf(node.name(), {"Class", "Struct"}); }

// castxml lists these only from version 0.6, and an import is the same with any.
void removeFunctionsOfRvalues(Node root) {
    std::set<std::string> rvalues;
    for (const Node type : root.children("RValueReferenceType")) rvalues.insert(textOf(type, "id"));
    const auto isRvalue = [&](Node argument) { return rvalues.contains(textOf(argument, "type")); };
    for (const Node node : std::vector<Node>(root.begin(), root.end())) {
        const auto arguments = node.children("Argument");
        if (std::any_of(arguments.begin(), arguments.end(), isRvalue)) root.remove_child(node);
    }
}

class InterfaceReader {
public:
    InterfaceReader(Node root, const fs::path& unit, const std::vector<fs::path>& folders)
        : root_(root) {
        for (const Node node : root) byId_[node.attribute("id").value()] = node;
        for (const Node file : root.children("File")) {
            const fs::path path = textOf(file, "name");
            const auto holdsIt = [&](const fs::path& folder) {
                return path.is_absolute() && isWithin(path, folder);
            };
            if (path == unit || std::ranges::any_of(folders, holdsIt))
                ownFiles_[textOf(file, "id")] = path;
        }
        // In `typedef struct {...} Point`, the alias is the only name there is.
        for (const Node alias : root.children("Typedef")) {
            if (!isOwn(alias)) continue;
            Node named = linked(alias, "type");
            if (std::string_view(named.name()) == "ElaboratedType") named = linked(named, "type");
            aliases_.try_emplace(textOf(named, "id"), textOf(alias, "name"));
        }
    }

    Interface read() const {
        Interface found;
        for (const Node node : root_) {
            const std::string_view kind = node.name();
            if (!isOwn(node) || isSet(node, "artificial") || isSet(node, "incomplete")) continue;
            const bool isOpen = !isOneOf(textOf(node, "access"), {"private", "protected"});
            if (kind == "Enumeration" && isOpen) found.enumerations.push_back(enumerationAt(node));
            if (isRecord(node) && isOpen) found.records.push_back(recordAt(node));
            if (isOneOf(kind, {"Function", "OperatorFunction"}) && !isSet(node, "static") &&
                !contains(scopeOf(node), "::::") && !scopeOf(node).starts_with("::"))
                found.functions.push_back(functionAt(node));
        }
        // A static member is called as a function is, with no object.
        for (Record& record : found.records) {
            if (record.alias != record.plain || !record.isInHeader) continue;
            std::ranges::copy_if(record.members, std::back_inserter(found.functions),
                                 &Function::isStatic);
            std::erase_if(record.members, [](const Function& member) { return member.isStatic; });
        }
        return found;
    }

private:
    Node withId(const std::string& id) const {
        const auto found = byId_.find(id);
        return found == byId_.end() ? Node() : found->second;
    }
    Node linked(Node node, const char* attribute) const { return withId(textOf(node, attribute)); }
    bool isOwn(Node node) const { return ownFiles_.contains(textOf(node, "file")); }
    bool isInHeader(Node node) const {
        return isHeaderFile(ownFiles_.at(textOf(node, "file")).string());
    }

    std::string ownName(Node node) const {
        const auto alias = aliases_.find(textOf(node, "id"));
        return textOf(node, "name").empty() && alias != aliases_.end() ? alias->second
                                                                       : textOf(node, "name");
    }

    // A namespace without a name adds a bare "::".
    std::string scopeOf(Node node) const {
        const Node outer = linked(node, "context");
        if (!outer || textOf(outer, "name") == "::") return "";
        return scopeOf(outer) +
               (ownName(outer).starts_with(instanceNamespace) ? "" : ownName(outer) + "::");
    }

    Type typeAt(Node node) const {
        const std::string_view kind = node.name();
        if (kind == "FundamentalType") return {usualSpelling(textOf(node, "name"))};
        if (isRecord(node) || kind == "Enumeration")
            return {withUsualTypeNames(scopeOf(node) + ownName(node))};
        if (!isOneOf(kind, {"Typedef", "ElaboratedType", "CvQualifiedType", "PointerType",
                            "ReferenceType"}))
            return {};
        Type type = typeAt(linked(node, "type"));
        if (isSet(node, "const") && type.pointers == 0) type.isConst = true;
        if (kind == "PointerType") ++type.pointers;
        if (kind == "ReferenceType") type.isReference = true;
        return type;
    }

    static std::string usualSpelling(const std::string& name) {
        static const std::map<std::string, std::string> usual = {
            {"long int", "long"},
            {"long unsigned int", "unsigned long"},
            {"long long int", "long long"},
            {"long long unsigned int", "unsigned long long"},
            {"short int", "short"},
            {"short unsigned int", "unsigned short"},
            {"_Bool", "bool"}};
        return usual.contains(name) ? usual.at(name) : name;
    }

    Function functionAt(Node node) const {
        Function function{textOf(node, "name"), scopeOf(node), typeAt(linked(node, "returns"))};
        for (const Node argument : node.children("Argument")) {
            function.parameters.push_back({textOf(argument, "name"),
                                           typeAt(linked(argument, "type")),
                                           !argument.attribute("original_type").empty()});
        }
        function.isOperator = std::string_view(node.name()).starts_with("Operator");
        function.isConst = isSet(node, "const");
        function.isStatic = isSet(node, "static");
        function.isVariadic = !node.child("Ellipsis").empty();
        function.isOfTemplate = ownName(linked(node, "context")).starts_with(instanceNamespace);
        return function;
    }

    Enumeration enumerationAt(Node node) const {
        Enumeration found{typeAt(node).base, {}, isSet(node, "scoped"), isInHeader(node)};
        for (const Node value : node.children("EnumValue"))
            found.values.push_back((found.isScoped ? found.name + "::" : scopeOf(node)) +
                                   textOf(value, "name"));
        return found;
    }

    void addMembers(Node node, Record& record) const {
        const std::vector<Function> hiding = record.members;
        for (const std::string& id : split(textOf(node, "members"), " ")) {
            const Node member = withId(id);
            if (isOneOf(member.name(), {"Method", "OperatorMethod"}) &&
                textOf(member, "access") == "public" && !isSet(member, "artificial") &&
                findBy(hiding, &Function::name, textOf(member, "name")) == nullptr)
                record.members.push_back(functionAt(member));
        }
        for (const Node base : node.children("Base")) {
            record.isAggregate = false;
            if (textOf(base, "access") == "public" && isOwn(linked(base, "type")))
                addMembers(linked(base, "type"), record);
        }
    }

    void addConstructor(Node member, Record& record) const {
        const Function constructor = functionAt(member);
        if (!isSet(member, "artificial")) record.isAggregate = false;
        if (textOf(member, "access") != "public") return;
        if (constructor.parameters.size() == 1 &&
            constructor.parameters[0].type.base == record.name) {
            record.isCopyable = true;
        } else if (!constructor.parameters.empty()) {
            record.constructors.push_back(constructor);
        }
        if (constructor.parameters.empty() ||
            !member.child("Argument").attribute("default").empty())
            record.isDefaultConstructible = true;
    }

    Record recordAt(Node node) const {
        Record record{typeAt(node).base, ownName(node),
                      ownName(node).substr(0, ownName(node).find('<'))};
        if (record.alias != record.plain) {
            const auto alias = aliases_.find(textOf(node, "id"));
            record.alias = alias == aliases_.end() ? "" : alias->second;
        }
        record.isAbstract = isSet(node, "abstract");
        record.isInHeader = isInHeader(node);
        for (const std::string& id : split(textOf(node, "members"), " ")) {
            const Node member = withId(id);
            const std::string_view kind = member.name();
            if (kind == "Constructor") addConstructor(member, record);
            if (isSet(member, "virtual") ||
                (kind == "Field" && textOf(member, "access") != "public"))
                record.isAggregate = false;
            if (kind == "Field" && textOf(member, "access") == "public")
                record.fields.push_back({textOf(member, "name"), typeAt(linked(member, "type"))});
        }
        addMembers(node, record);
        return record;
    }

    Node root_;
    std::unordered_map<std::string_view, Node> byId_;
    std::map<std::string, fs::path> ownFiles_;
    std::map<std::string, std::string> aliases_;
};

}  // namespace

Interface readInterface(const fs::path& unit, const std::vector<fs::path>& folders,
                        const Strings& flags) {
    const auto castxml = findProgram("castxml");
    if (!castxml) {
        throw GraderError(
            "a solution without tests is read with castxml, which is not installed; install the "
            "package castxml");
    }
    Strings command = {*castxml, "--castxml-output=1", "-w", "-fno-caret-diagnostics", "-o", "-",
                       unit};
    append(command, flags);
    for (const fs::path& folder : folders) command.push_back("-I" + folder.string());
    const Finished finished = run(command);
    pugi::xml_document document;
    if (!finished.succeeded() || !document.load_string(finished.output.c_str()))
        throw InputError("the solution does not compile; mend it, and import again:\n" +
                         shorten(finished.errors, 2000));
    removeFunctionsOfRvalues(document.document_element());
    return InterfaceReader(document.document_element(), unit, folders).read();
}

}  // namespace assay::importing
