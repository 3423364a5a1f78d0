#include "calls/program_call.hpp"

#include <algorithm>

#include "assay/codec.hpp"
#include "util/files.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Past this, a command is cut short in any report.
constexpr std::size_t longestTyped = 2000;

std::string printfOf(const std::string& text) {
    const bool isText = isValidUtf8(text);
    std::string pattern;
    for (const char character : shorten(text, longestTyped)) {
        const auto byte = static_cast<unsigned char>(character);
        if (character == '\n') {
            pattern += "\\n";
        } else if (character == '\\' || character == '%') {
            pattern.append(2, character);
        } else if (byte < ' ' || byte == 0x7f || (byte > 0x7f && !isText)) {
            pattern += format("\\{:03o}", byte);
        } else {
            pattern += character;
        }
    }
    return format("printf {}'{}'", pattern.starts_with('-') ? "-- " : "",
                  replaceAll(pattern, "'", "'\\''"));
}

std::string withArguments(std::string command, const Strings& arguments) {
    for (const std::string& argument : arguments) command += " " + shellWord(argument);
    return command;
}

std::string commandsThatWrite(const program_run::Input& input) {
    std::string commands;
    for (const auto& [path, content] : input.files) {
        if (const std::string folder = fs::path(path).parent_path(); !folder.empty())
            commands += format("mkdir -p {}; ", shellWord(folder));
        commands += format("{} > {}; ", printfOf(content), shellWord(path));
    }
    return commands;
}

}  // namespace

std::string encodeRun(const program_run::Input& input, std::size_t outputLimit,
                      protocol::Feeding feeding) {
    wire::Writer writer;
    writer.natural(std::min(outputLimit, protocol::programOutputLimit));
    writer.natural(static_cast<std::uint64_t>(feeding));
    wire::encode(writer, input);
    return std::move(writer.bytes);
}

program_run::Input decodeRun(std::string_view arguments) {
    wire::Reader reader(arguments);
    reader.natural();
    reader.natural();
    program_run::Input input;
    wire::decode(reader, input);
    return input;
}

std::optional<program_run::Output> decodeRunOutput(std::string_view value) {
    try {
        wire::Reader reader(value);
        program_run::Output output;
        wire::decode(reader, output);
        reader.expectEnd();
        return output;
    } catch (const wire::Malformed&) {
        return std::nullopt;
    }
}

std::string commandFor(const program_run::Input& input, const std::string& launch) {
    if (input.input.empty()) return commandFor(input, launch, "/dev/null");
    return printable(format("{}{} | {}", commandsThatWrite(input), printfOf(input.input),
                            withArguments(launch, input.args)));
}

std::string commandFor(const program_run::Input& input, const std::string& launch,
                       const std::string& inputFile) {
    return printable(format("{}{} < {}", commandsThatWrite(input),
                            withArguments(launch, input.args), shellWord(inputFile)));
}

}  // namespace assay
