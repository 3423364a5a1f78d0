// The functions of util/unicode.hpp that need ICU's tables.

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

#include <algorithm>
#include <memory>
#include <span>

#include "util/error.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

template <class T>
using IcuHandle = std::unique_ptr<T, void (*)(T*)>;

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

IcuHandle<UConverter> converterFor(const char* charset) {
    return {callIcu(::ucnv_open, charset), ::ucnv_close};
}

std::u16string decode(UConverter* converter, std::string_view bytes) {
    std::u16string units(bytes.size(), u'\0');
    units.resize(callIcu(::ucnv_toUChars, converter, units.data(), units.size(), bytes.data(),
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

// ICU is trusted to recognise UTF-16 and UTF-32 only. Among 8-bit charsets it goes by letter
// frequencies, and takes UTF-8 prose with one accent for Latin-1. It gives any bytes 10 for UTF-16.
std::string charsetOf(std::string_view bytes) {
    const IcuHandle<UCharsetDetector> detector(callIcu(::ucsdet_open), ::ucsdet_close);
    callIcu(::ucsdet_setText, detector.get(), bytes.data(),
            std::min<std::size_t>(bytes.size(), 64));
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t count = 0;
    const UCharsetMatch** matches = ::ucsdet_detectAll(detector.get(), &count, &status);
    for (const UCharsetMatch* match : std::span(matches, count)) {
        std::string name = callIcu(::ucsdet_getName, match);
        if (name.starts_with("UTF-") && callIcu(::ucsdet_getConfidence, match) > 10) return name;
    }
    return "UTF-8";
}

// Byte by byte, because a file that was edited on two machines mixes both encodings.
void readAsWindows1252(const void* /*context*/, UConverterToUnicodeArgs* conversion,
                       const char* bytes, std::int32_t count, UConverterCallbackReason reason,
                       UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    *status = U_ZERO_ERROR;
    const std::u16string units =
        decode(converterFor("windows-1252").get(), std::string_view(bytes, count));
    ::ucnv_cbToUWriteUChars(conversion, units.data(), static_cast<int>(units.size()), 0, status);
}

}  // namespace

DecodedText decodeText(std::string_view bytes) {
    if (bytes.empty()) return {};
    const std::string charset = charsetOf(bytes);
    const auto converter = converterFor(charset.c_str());
    DecodedText decoded;
    if (charset != "UTF-8") {
        decoded.encoding = charset.substr(0, std::string_view("UTF-16").size());
    } else if (!isValidUtf8(bytes)) {
        decoded.encoding = "Windows-1252 (Latin-1)";
        callIcu(::ucnv_setToUCallBack, converter.get(), readAsWindows1252, nullptr, nullptr,
                nullptr);
    }
    decoded.text = toUtf8(decode(converter.get(), bytes));
    while (decoded.text.starts_with("\ufeff")) decoded.text.erase(0, 3);
    decoded.text = replaceAll(replaceAll(decoded.text, "\r\n", "\n"), "\r", "\n");
    return decoded;
}

std::string foldedName(std::string_view name) {
    if (std::ranges::all_of(name, [](char byte) { return (byte & 0x80) == 0; }))
        return lowerCase(name);
    // Marks outside U+0300 to U+036F tell letters apart, as in Hindi, Thai and Japanese.
    constexpr std::u16string_view rules =
        u"[^[:ASCII:]]; NFKD; [\\u0300-\\u036f] Remove; Latin-ASCII; Lower; NFC";
    static const IcuHandle<UTransliterator> folder(
        callIcu(::utrans_openU, rules.data(), rules.size(), UTRANS_FORWARD, nullptr, 0, nullptr),
        ::utrans_close);
    std::u16string units = decode(converterFor("UTF-8").get(), name);
    auto length = static_cast<std::int32_t>(units.size());
    std::int32_t end = length;
    constexpr std::size_t longestExpansion = 18;  // that of U+FDFA
    units.resize(longestExpansion * units.size() + 1);
    callIcu(::utrans_transUChars, folder.get(), units.data(), &length, units.size(), 0, &end);
    units.resize(length);
    return lowerCase(toUtf8(units));
}

}  // namespace assay
