#include "calls/output_rounding.hpp"

#include <cmath>
#include <cstdlib>

#include "util/pattern.hpp"

namespace assay {

std::string roundedLike(std::string_view actual, std::string_view expected) {
    constexpr double errorOfFloats = 1e-6;
    static const Pattern decimal(R"(-?\d{1,30}\.(\d{1,30}))");
    const std::vector<Match> got = decimal.searchAll(actual), wanted = decimal.searchAll(expected);
    if (got.size() != wanted.size()) return std::string(expected);
    std::string text;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const std::size_t places = wanted[at][1].size();
        const double value = std::strtod(wanted[at][0].c_str(), nullptr);
        const double error = std::abs(std::strtod(got[at][0].c_str(), nullptr) - value);
        const double lastPlace = std::pow(10.0, -static_cast<double>(places));
        if (got[at][1].size() != places ||
            error > 1.5 * lastPlace + errorOfFloats * std::abs(value))
            continue;
        text.append(expected.substr(copied, wanted[at].position - copied)).append(got[at][0]);
        copied = wanted[at].position + wanted[at][0].size();
    }
    return text.append(expected.substr(copied));
}

}  // namespace assay
