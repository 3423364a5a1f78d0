#include "rubric/load_deductions.hpp"

#include "rubric/load_problem.hpp"

namespace assay {

void readDeductions(YamlFile& file, const YamlMap& map, Criterion& criterion) {
    Strings ids;
    for (const YamlNode* item : map.list("deductions")) {
        const YamlMap deduction(file, *item, Strings{"id", "text", "points"});
        deduction.require("text", "long function");
        deduction.require("points", "0.5");
        criterion.deductions.push_back({readId(deduction, ids), deduction.text("text").value_or(""),
                                        deduction.points("points").value_or(0)});
    }
    if (!criterion.manual && !criterion.deductions.empty())
        map.fault("deductions", "only a manual criterion has deductions; add 'manual: true'");
}

}  // namespace assay
