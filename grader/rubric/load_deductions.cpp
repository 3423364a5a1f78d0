#include "rubric/load_deductions.hpp"

#include <algorithm>

#include "rubric/load_problem.hpp"
#include "util/format.hpp"

namespace assay {

void readDeductions(YamlFile& file, const YamlMap& map, Criterion& criterion) {
    Strings ids;
    for (const YamlNode* item : map.list("deductions")) {
        const YamlMap deduction(file, *item, Strings{"id", "text", "points"});
        deduction.require("text", "long function");
        deduction.require("points", "0.5");
        // People write what is taken off with either sign.
        const Rational typed = deduction.number("points").value_or(0);
        const Rational points = std::max(typed, Rational(0) - typed);
        if (points > criterion.points)
            deduction.fault("points", format("{} is worth only {}; take off that much at most",
                                             criterion.id, criterion.points.exact()));
        criterion.deductions.push_back(
            {readId(deduction, ids), deduction.text("text").value_or(""), points});
    }
    if (!criterion.manual && !criterion.deductions.empty())
        map.fault("deductions", "only a manual criterion has deductions; add 'manual: true'");
}

}  // namespace assay
