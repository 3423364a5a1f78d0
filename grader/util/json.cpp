#include "util/json.hpp"

#include <cmath>

#include "util/text.hpp"

namespace assay::json {

Value points(const Rational& value) { return Value::parse(value.decimal()); }

std::string dump(const Value& json, int indent) {
    return json.dump(indent, ' ', false, Value::error_handler_t::replace) + "\n";
}

void FieldWriter::operator()(const char* key, const Rational& field) {
    object[key] = points(field);
    if (field.exact() != field.decimal()) object[std::string(key) + "_exact"] = field.exact();
}

void FieldReader::operator()(const char* key, Rational& field) {
    const Strings fraction = split(object.value(std::string(key) + "_exact", ""), "/");
    if (fraction.size() == 2) {
        field = Rational(parseInteger(fraction[0]).value(), parseInteger(fraction[1]).value());
    } else if (object.contains(key)) {
        constexpr int scale = 10'000;
        field = Rational(std::llround(object.at(key).get<double>() * scale), scale);
    }
}

}  // namespace assay::json
