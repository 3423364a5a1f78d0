#include "import/type_table.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr std::size_t mostFields = 10;

const Pattern& typeWord() {
    static const Pattern word(R"([\w:]+|[^\s<>,])");
    return word;
}

bool isLibraryValue(const std::string& word) {
    static const Pattern known(
        R"(\d+\w*|bool|char|short|int|long|signed|unsigned|float|double|const|)"
        R"(std::(?:string|vector|deque|list|array|pair|tuple|optional|greater|(?:unordered_)?(?:multi)?(?:set|map)))");
    return static_cast<bool>(known.fullMatch(word));
}

}  // namespace

TypeTable::TypeTable(const Interface& declared) : declared_(declared) {
    const auto note = [&](const Function& function, const std::string& owner) {
        std::vector<Variable> all = function.parameters;
        all.push_back({"", function.result});
        for (const Variable& one : all) {
            for (const Match& word : typeWord().searchAll(one.type.base)) {
                if (one.type.base != owner) addOnce(mentioned_, word[0]);
            }
        }
    };
    for (const Function& function : declared.functions) {
        if (!function.isOperator) note(function, "");
    }
    for (const Record& record : declared.records) {
        for (const Function& member : record.members) note(member, record.name);
    }
}

// A struct with members is data if other code passes it about, and otherwise a class.
bool TypeTable::isPlainStruct(const Record& record) const {
    if (!record.isInHeader || !record.isAggregate || record.fields.empty() ||
        record.fields.size() > mostFields || has(open_, record.name) ||
        (!record.members.empty() && !has(mentioned_, record.name)))
        return false;
    open_.push_back(record.name);
    const bool isPlain = std::ranges::all_of(record.fields, [&](const Variable& field) {
        return field.type.spelled() == field.type.base && isValue(field.type.base) &&
               !needsGenerator(field.type);
    });
    open_.pop_back();
    return isPlain;
}

bool TypeTable::isValue(const std::string& base) const {
    if (const Record* record = findBy(declared_.records, &Record::name, base))
        return isPlainStruct(*record);
    if (const Enumeration* named = findBy(declared_.enumerations, &Enumeration::name, base))
        return named->isInHeader;
    return !base.empty() && std::ranges::all_of(typeWord().searchAll(base), [&](const Match& word) {
        return isLibraryValue(word[0]) ||
               (word[0] != base && isValue(word[0]) && !needsGenerator({word[0]}));
    });
}

Strings TypeTable::layoutOfNode(const Record& record) const {
    Strings values, links;
    for (const Variable& field : record.fields) {
        const bool isLink = field.type.base == record.name && field.type.pointers == 1;
        if (!isLink && (field.type.pointers > 0 || !isValue(field.type.base))) return {};
        (isLink ? links : values).push_back(field.name);
    }
    // The links of a doubly linked list would be taken for a tree's.
    const bool linksBack = std::ranges::any_of(links, [](const std::string& link) {
        return contains(lowerCase(link), "prev") || contains(lowerCase(link), "parent");
    });
    if (!record.isInHeader || values.size() != 1 || links.empty() || links.size() > 2 || linksBack)
        return {};
    append(values, links);
    return values;
}

bool TypeTable::isNode(const Type& type) const {
    const Record* record = findBy(declared_.records, &Record::name, type.base);
    return record != nullptr && type.pointers > 0 && !layoutOfNode(*record).empty();
}

const Record* TypeTable::classOf(const Type& type) const {
    const Record* record = findBy(declared_.records, &Record::name, type.base);
    const bool isClass = record != nullptr && record->isInHeader && !record->alias.empty() &&
                         !record->isAbstract && !record->members.empty() &&
                         !isPlainStruct(*record) && layoutOfNode(*record).empty();
    return isClass ? record : nullptr;
}

bool TypeTable::isArray(const Type& type) const {
    return type.pointers == 1 && !type.isReference && type.base != "char" && isValue(type.base);
}

bool TypeTable::canPass(const Type& type) const {
    if (isNode(type)) return type.pointers + (type.isReference ? 1 : 0) <= 2;
    if (type.pointers > 0)
        return type.pointers == 1 && !type.isReference && isValue(type.base) &&
               !needsGenerator(type);
    return isValue(type.base) ||
           isOneOf(type.base, {"std::string_view", "std::istream", "std::ostream"});
}

bool TypeTable::canReturn(const Type& type) const {
    if (type.pointers > 0) return type.pointers == 1 && (type.base == "char" || isNode(type));
    return isValue(type.base) ||
           isOneOf(type.base, {"void", "std::string_view", "std::istream", "std::ostream"});
}

bool TypeTable::needsGenerator(const Type& type) const {
    const Enumeration* named = findBy(declared_.enumerations, &Enumeration::name, type.base);
    return named != nullptr && !named->isScoped;
}

std::string TypeTable::generatorOf(const std::string& base) const {
    if (!needsGenerator({base})) return format("any_input::any<{}>()", base);
    return format("rc::gen::element({})",
                  join(findBy(declared_.enumerations, &Enumeration::name, base)->values, ", "));
}

}  // namespace assay::importing
