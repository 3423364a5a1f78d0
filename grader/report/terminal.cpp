#include "report/terminal.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "report/fixes.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t reportWidth = 79;
constexpr std::size_t outputLinesShown = 6;

struct Mark {
    const char* symbol;
    Tone tone;
};

Mark markOf(const CriterionResult& criterion) {
    switch (criterion.status) {
        case Status::Passed:
            return {"✓", Tone::Good};
        case Status::Partial:
            return {"◐", Tone::Warning};
        case Status::Failed:
            return criterion.isRequired() ? Mark{"✗", Tone::Bad} : Mark{"○", Tone::Faint};
        case Status::Skipped:
            return {"–", Tone::Faint};
        case Status::Manual:
            return {"?", Tone::Warning};
        default:
            return {"!", Tone::Warning};
    }
}

class Writer {
public:
    explicit Writer(Colour colour) : colour_(colour) {}

    std::string text;

    void row(const std::string& mark, const std::string& title, const std::string& points,
             Tone tone) {
        const std::size_t indent = mark.empty() ? 0 : 4;
        const std::string left =
            padded(printableLine(title) + " ", reportWidth - indent - widthOf(points));
        text +=
            (mark.empty() ? "" : "  " + mark + " ") + paint(left + points, tone, colour_) + "\n";
    }

    void lines(const std::string& body, Tone tone = Tone::Plain, std::size_t indent = 6) {
        for (std::string line : linesOf(printable(body))) {
            // A CI runner takes a line that starts with "::", even indented, for a command.
            if (trim(line).starts_with("::")) line.insert(0, "│ ");
            text += std::string(indent, ' ') + paint(line, tone, colour_) + "\n";
        }
    }

    void picture(const Picture& picture) {
        std::size_t width = 0;
        bool tiled = false;
        for (const auto& cells : picture.rows) {
            for (const Cell& cell : cells) {
                width = std::max(width, widthOf(cell.text));
                tiled = tiled || cell.ink == Ink::Wall;
            }
        }
        for (const auto& cells : picture.rows) {
            text += "        ";
            for (const Cell& cell : cells) text += drawn(cell, width, tiled);
            text += "\n";
        }
        lines(picture.caption, Tone::Faint, 8);
    }

    void source(const ProblemResult& problem, const Location& location) {
        const SourceFile* file = findBy(problem.sources, &SourceFile::path, location.file);
        const Strings all = file != nullptr ? linesOf(file->text) : Strings{};
        if (location.line < 1 || location.line > static_cast<int>(all.size())) return;
        lines(format("{:>4} │ {}", location.line, shorten(trim(all[location.line - 1]), 120)),
              Tone::Faint);
    }

private:
    // Brackets carry the meaning where there is no colour.
    std::string drawn(const Cell& cell, std::size_t width, bool tiled) const {
        const std::string shown = printableLine(cell.text);
        const Tone tone = cell.ink == Ink::Right   ? Tone::Good
                          : cell.ink == Ink::Wrong ? Tone::Bad
                                                   : Tone::Plain;
        if (tiled) return paint(cell.ink == Ink::Wall ? "██" : padded(shown, 2), tone, colour_);
        const char* brackets = cell.ink == Ink::Right ? "[]" : cell.ink == Ink::Wrong ? "<>" : "  ";
        return std::string(width - widthOf(cell.text), ' ') +
               paint(brackets[0] + shown + brackets[1], tone, colour_);
    }

    Colour colour_;
};

void writeFailure(Writer& out, const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    for (const std::string& call : failure.earlierCalls)
        out.lines(call + ";   and then", Tone::Strong);
    out.lines(failure.counterexample, Tone::Strong);
    out.lines(failure.message +
              (failure.location.line > 0 ? "\nat " + placeOf(failure.location) : ""));
    out.source(problem, failure.location);
    out.lines(failure.difference);
    for (const Clue& clue : failure.clues) {
        out.lines(lineOf({clue.location, clue.message}));
        if (clue.location != failure.location) out.source(problem, clue.location);
    }
    for (const Picture& picture : failure.pictures) out.picture(picture);
    Strings output = linesOf(failure.output);
    if (output.size() > outputLinesShown) {
        output.resize(outputLinesShown);
        output.emplace_back("…");
    }
    if (!output.empty()) out.lines("it printed:\n│ " + join(output, "\n│ "), Tone::Faint);
}

void writeDiagnostics(Writer& out, const ProblemResult& problem) {
    for (const Diagnostic& diagnostic : problem.diagnostics) {
        out.lines(lineOf(diagnostic));
        out.source(problem, diagnostic.location);
    }
}

// The titles of the criteria that were lost for the same reason, in lines that fit the report.
std::string alsoCosts(const ProblemResult& problem, const CriterionResult& cause) {
    constexpr std::size_t width = reportWidth - 8;
    Strings lines;
    for (const CriterionResult* criterion : lostWith(problem, cause)) {
        const std::string title = printableLine(criterion->title);
        if (lines.empty()) {
            lines.push_back("it also costs: " + title);
        } else if (widthOf(lines.back()) + widthOf(title) < width) {
            lines.back().append("; ").append(title);
        } else {
            lines.back() += ";";
            lines.push_back("  " + title);
        }
    }
    return join(lines, "\n");
}

void writeCriteria(Writer& out, const ProblemResult& problem, const TerminalOptions& options) {
    Strings errors;
    std::string debuggable;
    for (const CriterionResult& criterion : problem.criteria) {
        const Mark mark = markOf(criterion);
        const Failure& failure = criterion.failure;
        const bool isExplained = sameCauseAs(problem, criterion) != nullptr;
        const std::string message = isExplained ? "same cause" : failure.message;
        const bool brief = isExplained || criterion.status == Status::Passed ||
                           criterion.status == Status::Skipped ||
                           criterion.status == Status::Manual;
        const bool fits = widthOf(criterion.title + message) + 22 <= reportWidth;
        const std::string remark = brief && fits && !message.empty() ? "   (" + message + ")" : "";
        const std::string points = criterion.status == Status::Error ? "error"
                                   : criterion.maxScore == 0         ? "optional"
                                   : criterion.extraCredit
                                       ? "extra " + outOf(criterion.score, criterion.maxScore)
                                       : outOf(criterion.score, criterion.maxScore);
        out.row(paint(mark.symbol, mark.tone, options.colour), criterion.title + remark, points,
                mark.tone == Tone::Faint ? Tone::Faint : Tone::Plain);
        if (brief && !fits) out.lines(message, Tone::Faint);
        if (brief) continue;
        if (criterion.status != Status::Error || !has(errors, failure.message))
            writeFailure(out, problem, criterion);
        if (criterion.status == Status::Error) errors.push_back(failure.message);
        if (!criterion.hint.empty()) out.lines("hint: " + criterion.hint, Tone::Warning);
        out.lines(alsoCosts(problem, criterion), Tone::Faint);
        if (debuggable.empty() && criterion.lostPoints() && !failure.counterexample.empty())
            debuggable = criterion.id;
    }
    if (!debuggable.empty() && options.debugCommand) {
        out.lines("to step through it: " + options.debugCommand(debuggable), Tone::Faint, 2);
    }
}

}  // namespace

Colour colourFor(int descriptor) {
    const char* refused = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
    return ::isatty(descriptor) != 0 && !dumb && (refused == nullptr || refused[0] == '\0')
               ? Colour::On
               : Colour::Off;
}

std::string paint(const std::string& text, Tone tone, Colour colour) {
    constexpr std::array<const char*, 6> codes = {"", "32", "31", "33", "1", "2"};
    if (colour == Colour::Off || tone == Tone::Plain) return text;
    return format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<int>(tone)), text);
}

std::string padded(const std::string& text, std::size_t width) {
    return text + std::string(width - std::min(width, widthOf(text)), ' ');
}

std::string renderProblem(const ProblemResult& problem, const TerminalOptions& options) {
    Writer out(options.colour);
    out.row("", problem.title,
            problem.hasError() ? "not graded" : outOf(problem.score, problem.maxScore),
            Tone::Strong);
    if (problem.obstacle.empty()) {
        if (!problem.diagnostics.empty())
            out.row(paint("✗", Tone::Bad, options.colour),
                    "Part of the code is missing, or does not compile", "", Tone::Plain);
        writeDiagnostics(out, problem);
        writeCriteria(out, problem, options);
    } else {
        out.row(paint("✗", Tone::Bad, options.colour), problem.obstacle, "", Tone::Plain);
        writeDiagnostics(out, problem);
    }
    if (const auto& slip = problem.nearMiss) {
        out.row(paint("◐", Tone::Warning, options.colour), titleOf(*slip),
                "+" + slip->points.decimal(), Tone::Plain);
        out.lines(explanationOf(*slip));
        if (slip->diff.empty()) {
            out.source(problem, {slip->file, slip->line});
            for (const Location& place : slip->otherPlaces) out.source(problem, place);
        }
        out.lines(replaceAll(howPointsArise(problem), "; ", ";\n"), Tone::Faint);
    }
    if (problem.hiddenPoints > 0)
        out.lines("hidden points, not checked here: " + problem.hiddenPoints.decimal(), Tone::Faint,
                  2);
    for (const Diagnostic& advice : problem.advice)
        out.lines("advice: " + lineOf(advice), Tone::Warning, 2);
    for (const std::string& note : problem.notes) out.lines("note: " + note, Tone::Faint, 2);
    for (const Doubt& flag : problem.flags) out.lines("look: " + flag.sentence(), Tone::Warning, 2);
    return out.text + "\n";
}

std::string renderTotal(const Result& result, const TerminalOptions& options) {
    Writer out(options.colour);
    for (const Doubt& flag : result.flags) out.lines("look: " + flag.sentence(), Tone::Warning, 0);
    for (const Adjustment& adjustment : result.adjustments) {
        out.row("", adjustment.comment, adjustment.points.decimal(), Tone::Plain);
    }
    if (result.hasError()) {
        out.lines("No total: the grader failed, which is not the student's fault.", Tone::Warning,
                  0);
    } else {
        out.row("", result.hiddenPoints > 0 ? "Visible points" : "Total",
                outOf(result.score, result.maxScore), Tone::Strong);
    }
    out.lines(hiddenPointsNotice(result), Tone::Warning, 0);
    return out.text;
}

std::string renderText(const Result& result, const TerminalOptions& options) {
    std::string text = firstThingToFix(result);
    if (!text.empty()) text = paint(text, Tone::Strong, options.colour) + "\n\n";
    for (const ProblemResult& problem : result.problems) text += renderProblem(problem, options);
    return text + renderTotal(result, options);
}

}  // namespace assay
