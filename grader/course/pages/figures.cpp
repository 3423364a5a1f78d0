#include "course/pages/figures.hpp"

#include <algorithm>
#include <cmath>

#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t largestGridSide = 24;

std::vector<Cell> cellsOfRow(const std::string& row, bool isDrawing) {
    std::vector<Cell> cells;
    if (isDrawing) {
        for (const char character : row)
            cells.push_back({"", character == '#' ? Ink::Wall : Ink::Plain});
    } else {
        for (const std::string& number : split(row, ",")) cells.push_back({trim(number)});
    }
    return cells;
}

bool isSmallRectangle(const Picture& picture) {
    const std::size_t width = picture.rows.at(0).size();
    return picture.rows.size() <= largestGridSide && width <= largestGridSide &&
           std::ranges::all_of(picture.rows, [&](const auto& row) { return row.size() == width; });
}

}  // namespace

std::vector<Picture> picturesOf(const Failure& failure) {
    if (!failure.pictures.empty()) return failure.pictures;
    // Rows of numbers, or rows of a drawing made of '#' and blanks.
    static const Pattern grid(
        R"re(\{(?:\{-?\d[-\d.,\s]*\},?\s*)+\}|\{\s*(?:"[# ]+",?\s*){2,}\})re");
    static const Pattern row(R"re(\{(-?\d[^}]*)\}|"([# ]+)")re");
    std::vector<Picture> pictures;
    for (const Match& argument : grid.searchAll(failure.counterexample)) {
        Picture picture{"the input"};
        for (const Match& each : row.searchAll(argument[0]))
            picture.rows.push_back(cellsOfRow(each[1] + each[2], each[1].empty()));
        if (isSmallRectangle(picture) && pictures.size() < 3)
            pictures.push_back(std::move(picture));
    }
    return pictures;
}

View pictureView(const Picture& picture) {
    std::size_t longest = 1, columns = 1;
    bool tiled = false;
    for (const auto& row : picture.rows) {
        columns = std::max(columns, row.size());
        for (const Cell& cell : row) {
            longest = std::max(longest, cell.text.size());
            tiled = tiled || cell.ink == Ink::Wall;
        }
    }
    const std::size_t height = tiled ? 14 : 28;
    const std::size_t width = tiled ? height : std::max(height, 9 * longest + 10);
    View cells = View::array();
    for (std::size_t y = 0; y < picture.rows.size(); ++y) {
        for (std::size_t x = 0; x < picture.rows[y].size(); ++x) {
            const Cell& cell = picture.rows[y][x];
            View view = {{"ink", nameOf(cell.ink)}, {"x", x * width}, {"y", y * height}};
            if (!cell.text.empty())
                view["cell_label"] = {{"text", cell.text},
                                      {"x", x * width + width / 2},
                                      {"y", y * height + height / 2}};
            cells.push_back(std::move(view));
        }
    }
    return {{"caption", picture.caption}, {"ruled", !tiled},
            {"cell_width", width},        {"cell_height", height},
            {"width", columns * width},   {"height", picture.rows.size() * height},
            {"cells", std::move(cells)}};
}

View plotView(const Growth& growth, const std::optional<Growth>& reference) {
    constexpr double left = 44, right = 350, top = 12, bottom = 160;
    double largestSize = 2, decades = 1;
    for (const Growth& each : {growth, reference.value_or(growth)}) {
        for (const CostAtSize& cost : each.costs) {
            largestSize = std::max<double>(largestSize, cost.size);
            decades = std::max(decades, std::ceil(std::log10(static_cast<double>(cost.steps) + 1)));
        }
    }
    const auto xOf = [&](double size) {
        return format("{:.1f}", left + (right - left) * std::log2(size) / std::log2(largestSize));
    };
    const auto yOf = [&](double steps) {
        return format("{:.1f}",
                      bottom - (bottom - top) * std::log10(std::max(steps, 1.0)) / decades);
    };
    const auto pointsOf = [&](const Growth& line) {
        std::string points;
        for (const CostAtSize& cost : line.costs)
            points += format("{},{} ", xOf(cost.size), yOf(static_cast<double>(cost.steps)));
        return trim(points);
    };
    View plot = {{"measured", growthText(growth)},
                 {"reference", reference ? growthText(*reference) : ""},
                 {"yours", pointsOf(growth)},
                 {"theirs", reference ? pointsOf(*reference) : ""}};
    for (int decade = 0; decade <= decades; decade += decades > 5 ? 2 : 1)
        plot["decades"].push_back({{"power", decade}, {"y", yOf(std::pow(10, decade))}});
    for (int size = 1; size <= largestSize; size *= largestSize > 1024 ? 4 : 2)
        plot["sizes"].push_back({{"size", size}, {"x", xOf(size)}});
    return plot;
}

}  // namespace assay
