#pragma once

#include <functional>
#include <vector>

#include "assay/codec.hpp"
#include "assay/show.hpp"
#include "assay/signature_hash.hpp"

namespace assay {
namespace detail {

struct ShownArgument {
    std::string value;
    std::string variableType;  ///< set when the argument must be a variable, not a literal
};

struct Call {
    std::string function;
    std::string spelling;
    std::string arguments;
    /// Text is made only for the call that ends up in a report.
    std::function<std::vector<ShownArgument>(std::string_view)> showArguments;
    /// The result, if there is one, and then the arguments that it could change.
    std::function<std::vector<std::string>(std::string_view)> showResults;
    std::uint64_t signatureHash = 0;
};

/// Makes the call in the runner and hands its value to `receive`. Any other ending fails the case.
void callStudent(Call call, const std::function<void(wire::Reader&)>& receive);

template <class T>
T decoded(wire::Reader& reader) {
    T value{};
    wire::decode(reader, value);
    return value;
}

}  // namespace detail

template <class Function>
struct Proxy;

/// The checker's half of a call: it looks like the student's function, which runs elsewhere.
template <class Result, class... Parameters, bool NoExcept>
struct Proxy<Result (*)(Parameters...) noexcept(NoExcept)> {
    template <class T>
    using Argument = std::conditional_t<detail::isChangeable<T>, T, const detail::Carried<T>&>;
    using Value = detail::Carried<Result>;

    const char* function;
    const char* spelling;

    Value operator()(Argument<Parameters>... arguments) const {
        constexpr std::uint64_t signature = shapes::hashOfSignature<Result, Parameters...>();
        wire::Writer writer;
        (wire::encode(writer, arguments), ...);
        std::conditional_t<std::is_void_v<Value>, std::tuple<>, Value> result{};
        detail::callStudent(
            {function, spelling, std::move(writer.bytes), showArguments, showResults, signature},
            [&](wire::Reader& reader) {
                wire::decode(reader, result);
                (receive<Parameters>(reader, arguments), ...);
            });
        if constexpr (!std::is_void_v<Value>) return result;
    }

private:
    template <class Parameter>
    static void receive(wire::Reader& reader, Argument<Parameter> argument) {
        if constexpr (detail::isChangeable<Parameter>) wire::decode(reader, argument);
    }

    static std::vector<detail::ShownArgument> showArguments(std::string_view bytes) {
        [[maybe_unused]] wire::Reader reader(bytes);
        return {detail::ShownArgument{show(detail::decoded<detail::Carried<Parameters>>(reader)),
                                      detail::isChangeable<Parameters>
                                          ? detail::typeName<detail::Carried<Parameters>>()
                                          : ""}...};
    }

    static std::vector<std::string> showResults(std::string_view bytes) {
        wire::Reader reader(bytes);
        std::vector<std::string> shown;
        showNextIf<!std::is_void_v<Value>, Value>(reader, shown);
        (showNextIf<detail::isChangeable<Parameters>, detail::Carried<Parameters>>(reader, shown),
         ...);
        return shown;
    }

    template <bool Travels, class T>
    static void showNextIf(wire::Reader& reader, std::vector<std::string>& shown) {
        if constexpr (Travels)
            shown.push_back(show(detail::decoded<T>(reader), detail::Order::Sorted));
    }
};

}  // namespace assay
