// The functions of util/unicode.hpp that need libmagic or ICU's tables.

#include <magic.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

#include <limits>
#include <map>
#include <memory>

#include "util/error.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

template <class T>
using LibraryHandle = std::unique_ptr<T, void (*)(T*)>;

/// Calls an ICU function, whose last parameter is its status.
template <class Function, class... Arguments>
auto callIcu(Function function, Arguments... arguments) {
    UErrorCode status = U_ZERO_ERROR;
    const auto checked = [&] {
        if (U_FAILURE(status)) throw GraderError(std::string("ICU: ") + ::u_errorName(status));
    };
    if constexpr (std::is_void_v<decltype(function(arguments..., &status))>) {
        function(arguments..., &status);
        checked();
    } else {
        const auto result = function(arguments..., &status);
        checked();
        return result;
    }
}

std::u16string decode(const char* charset, std::string_view bytes) {
    const LibraryHandle<UConverter> converter(callIcu(::ucnv_open, charset), ::ucnv_close);
    std::u16string units(bytes.size(), u'\0');
    units.resize(callIcu(::ucnv_toUChars, converter.get(), units.data(), units.size(), bytes.data(),
                         bytes.size()));
    return units;
}

std::string toUtf8(const std::u16string& units) {
    std::string text(3 * units.size(), '\0');
    std::int32_t length = 0;
    callIcu(::u_strToUTF8WithSub, text.data(), text.size(), &length, units.data(), units.size(),
            0xfffd, nullptr);
    text.resize(length);
    return text;
}

LibraryHandle<magic_set> openDetector() {
    LibraryHandle<magic_set> detector(
        ::magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING) |
                     MAGIC_NO_CHECK_SOFT),
        ::magic_close);
    const std::size_t wholeFile = std::numeric_limits<std::size_t>::max();
    // libmagic insists on a database of file types, although encodings need none.
    if (!detector || ::magic_load(detector.get(), "/dev/null") != 0 ||
        ::magic_setparam(detector.get(), MAGIC_PARAM_ENCODING_MAX, &wholeFile) != 0)
        throw GraderError("libmagic could not be started");
    return detector;
}

struct Charset {
    const char* converter;
    const char* description;  ///< shown when the text is not the bytes as they stand
};

Charset charsetOf(std::string_view bytes) {
    constexpr Charset windows{"windows-1252", "Windows-1252 (Latin-1)"};
    // By libmagic's names. Its ASCII includes 0x85, which is an ellipsis in Windows-1252.
    static const std::map<std::string_view, Charset> charsets = {
        {"us-ascii", windows},
        {"iso-8859-1", windows},
        {"unknown-8bit", windows},
        {"utf-16le", {"UTF-16LE", "UTF-16"}},
        {"utf-16be", {"UTF-16BE", "UTF-16"}},
        {"utf-32le", {"UTF-32LE", "UTF-32"}},
        {"utf-32be", {"UTF-32BE", "UTF-32"}}};
    constexpr Charset utf8{"UTF-8",
                           "UTF-8, but some bytes are not text, as in UTF-16 with no byte order "
                           "mark; save it again as UTF-8"};
    thread_local const LibraryHandle<magic_set> detector = openDetector();
    const char* name = ::magic_buffer(detector.get(), bytes.data(), bytes.size());
    if (name == nullptr) throw GraderError("libmagic could not examine a text");
    const auto found = charsets.find(name);
    return found == charsets.end() ? utf8 : found->second;
}

}  // namespace

DecodedText decodeText(std::string_view bytes) {
    if (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
    if (bytes.empty()) return {};
    const Charset charset = charsetOf(bytes);
    DecodedText decoded{toUtf8(decode(charset.converter, bytes))};
    if (decoded.text != bytes || decoded.text.find('\0') != std::string::npos)
        decoded.encoding = charset.description;
    while (decoded.text.starts_with("\ufeff")) decoded.text.erase(0, 3);
    decoded.text = replaceAll(replaceAll(decoded.text, "\r\n", "\n"), "\r", "\n");
    return decoded;
}

std::string foldedName(std::string_view name) {
    // Marks outside U+0300 to U+036F tell letters apart, as in Hindi, Thai and Japanese.
    constexpr std::u16string_view rules =
        u"[^[:ASCII:]]; NFKD; [\\u0300-\\u036f] Remove; Latin-ASCII; Lower; NFC";
    static const LibraryHandle<UTransliterator> folder(
        callIcu(::utrans_openU, rules.data(), rules.size(), UTRANS_FORWARD, nullptr, 0, nullptr),
        ::utrans_close);
    std::u16string units = decode("UTF-8", name);
    auto length = static_cast<std::int32_t>(units.size());
    std::int32_t end = length;
    constexpr std::size_t longestExpansion = 18;  // that of U+FDFA
    units.resize(longestExpansion * units.size() + 1);
    callIcu(::utrans_transUChars, folder.get(), units.data(), &length, units.size(), 0, &end);
    units.resize(length);
    return lowerCase(toUtf8(units));
}

}  // namespace assay
