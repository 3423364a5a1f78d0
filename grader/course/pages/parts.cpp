#include <cmath>

#include "course/pages/page.hpp"
#include "report/markup.hpp"
#include "toolchain/installation.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

std::string svgPicture(const Picture& picture) {
    std::size_t longest = 1;
    bool tiled = false;
    for (const auto& row : picture.rows) {
        for (const Cell& cell : row) {
            longest = std::max(longest, cell.text.size());
            tiled = tiled || cell.ink == Ink::Wall;
        }
    }
    const std::size_t height = tiled ? 14 : 28;
    const std::size_t width = tiled ? height : std::max(height, 9 * longest + 10);
    std::string cells;
    for (std::size_t y = 0; y < picture.rows.size(); ++y) {
        for (std::size_t x = 0; x < picture.rows[y].size(); ++x) {
            const Cell& cell = picture.rows[y][x];
            cells += format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)",
                            nameOf(cell.ink), x * width, y * height, width, height);
            if (!cell.text.empty())
                cells += format(R"(<text x="{}" y="{}">{}</text>)", x * width + width / 2,
                                y * height + height / 2, escaped(cell.text));
        }
    }
    return format(
        R"(<figure><svg class="{0}" role="img" aria-label="{1}" width="{2}" viewBox="0 0 {2} {3}">{4}</svg><figcaption>{1}</figcaption></figure>)",
        tiled ? "picture" : "picture ruled", escaped(picture.caption),
        picture.rows.at(0).size() * width, picture.rows.size() * height, cells);
}

}  // namespace

std::string wrapPage(const std::string& title, const std::string& body, const std::string& script) {
    static const std::string style = readFile(installation::shared("assets/pages/style.css"));
    return format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
{}</body>
</html>
)",
                  escaped(title), style, body,
                  script.empty() ? "" : "<script>\n" + script + "</script>\n");
}

std::string htmlPictures(const Failure& failure) {
    std::string html;
    for (const Picture& picture : failure.pictures) html += svgPicture(picture);
    return html;
}

std::string htmlCalls(const Failure& failure) {
    if (failure.counterexample.empty()) return "";
    Strings calls = failure.earlierCalls;
    calls.push_back(failure.counterexample);
    return "<pre class=\"call\">" + escaped(join(calls, ";\n")) + "</pre>";
}

std::string htmlList(const Strings& items, const std::string& className) {
    std::string html;
    for (const std::string& item : items) html += "<li>" + escaped(item) + "</li>";
    return items.empty() ? "" : format("<ul class=\"{}\">{}</ul>\n", className, html);
}

std::string svgGrowthPlot(const Growth& growth, const std::optional<Growth>& reference) {
    constexpr double left = 44, right = 350, top = 12, bottom = 160;
    double largestSize = 2, decades = 1;
    for (const Growth& each : {growth, reference.value_or(growth)}) {
        for (const Rung& rung : each.rungs) {
            largestSize = std::max<double>(largestSize, rung.size);
            decades = std::max(decades, std::ceil(std::log10(static_cast<double>(rung.steps) + 1)));
        }
    }
    const auto xOf = [&](double size) {
        return left + (right - left) * std::log2(size) / std::log2(largestSize);
    };
    const auto yOf = [&](double steps) {
        return bottom - (bottom - top) * std::log10(std::max(steps, 1.0)) / decades;
    };
    std::string svg;
    for (int decade = 0; decade <= decades; decade += decades > 5 ? 2 : 1) {
        svg += format(
            R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text class="end" x="{3}" y="{1:.1f}">10<tspan dy="-4" font-size="8">{4}</tspan></text>)",
            left, yOf(std::pow(10, decade)), right, left - 8, decade);
    }
    for (int size = 1; size <= largestSize; size *= largestSize > 1024 ? 4 : 2) {
        svg += format(R"(<text x="{:.1f}" y="{}">{}</text>)", xOf(size), bottom + 14, size);
    }
    const auto draw = [&](const Growth& line, const char* className) {
        std::string points;
        for (const Rung& rung : line.rungs)
            points +=
                format("{:.1f},{:.1f} ", xOf(rung.size), yOf(static_cast<double>(rung.steps)));
        svg += format(R"(<polyline class="{}" points="{}"/>)", className, trim(points));
    };
    if (reference) draw(*reference, "theirs");
    draw(growth, "yours");
    const std::string caption =
        "Steps against n, on logarithmic scales. Solid: your code, " + growthText(growth) + "." +
        (reference ? " Dashed: the reference, " + growthText(*reference) + "." : "");
    return format(
        R"(<figure><svg class="plot" role="img" aria-label="{0}" width="370" viewBox="0 0 370 184">{1}</svg><figcaption>{0}</figcaption></figure>)",
        escaped(caption), svg);
}

}  // namespace assay
