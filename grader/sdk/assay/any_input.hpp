#pragma once

#include <limits>

#include "assay/input_range.hpp"
#include "assay/program_input.hpp"
#include "assay/proxy.hpp"

/// The generators that `expectLikeReference` uses where it is given none. Each case has one mood
/// for all of its values, such as tiny, negative or extreme, so that they often coincide.
namespace assay::any_input {

/// Makes these values, their neighbours and the texts' parts likely for the rest of the check.
void favour(const std::vector<std::int64_t>& numbers, const std::vector<std::string>& texts = {},
            const std::vector<double>& decimals = {});

namespace detail {
using assay::detail::Carried;
using assay::detail::Passing;
using assay::detail::passingOf;

rc::Gen<std::int64_t> anyInteger(std::int64_t lowest, std::int64_t highest);
enum class Precision { Single, Double };
rc::Gen<double> anyFloating(Precision precision);
rc::Gen<char> anyCharacter();
rc::Gen<std::string> anyText();
/// What a stream might hold: numbers or words, on lines.
rc::Gen<std::string> anyInput();
std::size_t lengthFor(rc::Random random, int size);

template <class T, int Depth = 0>
constexpr bool canGenerate() {
    if constexpr (std::is_enum_v<T>) {
        return requires { T{0}; };
    } else if constexpr (std::is_arithmetic_v<T> || shapes::Text<T> || Depth > 4) {
        return Depth <= 4;
    } else if constexpr (shapes::Optional<T>) {
        return canGenerate<typename T::value_type, Depth + 1>();
    } else if constexpr (shapes::Container<T>) {
        return canGenerate<typename shapes::ElementOf<T>::Type, Depth + 1>();
    } else if constexpr (shapes::Struct<T>) {
        return canGenerate<decltype(shapes::fieldsOf(std::declval<T&>())), Depth + 1>();
    } else if constexpr (shapes::Tuple<T>) {
        return []<std::size_t... Places>(std::index_sequence<Places...>) {
            return (
                canGenerate<std::remove_cvref_t<std::tuple_element_t<Places, T>>, Depth + 1>() &&
                ...);
        }
        (std::make_index_sequence<std::tuple_size_v<T>>());
    } else {
        return false;
    }
}
}  // namespace detail

template <class T>
rc::Gen<T> any();

/// Short lists, a third of them sorted. The rows of a list of lists have one length.
template <class T>
rc::Gen<std::vector<T>> anyListOf(const rc::Gen<T>& element) {
    return [=](rc::Random random, int size) {
        const auto arrange = [=](std::vector<T> values) {
            if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
                if (size % 3 == 0) std::sort(values.begin(), values.end());
            } else if constexpr (shapes::Container<T> && shapes::Contiguous<T>) {
                for (T& row : values) row.resize(values[0].size());
            }
            return values;
        };
        const std::size_t length = detail::lengthFor(random.split(), size);
        return rc::shrinkable::map(
            program_input::detail::listWithLength(length, 0, element, random, size), arrange);
    };
}

/// The search tree that inserting these values makes, as ASSAY_BIND_TREE has it.
template <class T>
std::vector<std::optional<T>> searchTreeOf(const std::vector<T>& inserted) {
    std::vector<std::optional<T>> levels;
    std::vector<std::vector<T>> subtrees = {inserted};
    for (std::size_t at = 0; at < subtrees.size(); ++at) {
        const std::vector<T> values = subtrees[at];
        if (values.empty()) continue;
        levels.resize(at);
        levels.emplace_back(values[0]);
        std::vector<T> lower, higher;
        for (const T& value : values) {
            if (value < values[0]) lower.push_back(value);
            if (values[0] < value) higher.push_back(value);
        }
        subtrees.insert(subtrees.end(), {lower, higher});
    }
    return levels;
}

template <class T>
rc::Gen<T> any() {
    static_assert(detail::canGenerate<T>(), "Assay cannot make up this type: give a generator");
    namespace gen = rc::gen;
    if constexpr (std::is_same_v<T, bool>) {
        return gen::arbitrary<bool>();
    } else if constexpr (std::is_same_v<T, char>) {
        return detail::anyCharacter();
    } else if constexpr (std::is_integral_v<T>) {
        constexpr auto highest = static_cast<std::int64_t>(std::min<std::uint64_t>(
            std::numeric_limits<T>::max(), std::numeric_limits<std::int64_t>::max()));
        return gen::cast<T>(detail::anyInteger(std::numeric_limits<T>::min(), highest));
    } else if constexpr (std::is_floating_point_v<T>) {
        return gen::cast<T>(detail::anyFloating(
            std::is_same_v<T, double> ? detail::Precision::Double : detail::Precision::Single));
    } else if constexpr (std::is_enum_v<T>) {
        std::vector<T> named;
        for (int number = 0; number < 32; ++number) {
            if (show(static_cast<T>(number)).back() != ')') named.push_back(static_cast<T>(number));
        }
        return gen::elementOf(named);
    } else if constexpr (shapes::Text<T>) {
        return detail::anyText();
    } else if constexpr (shapes::Optional<T>) {
        return gen::map(gen::maybe(any<typename T::value_type>()),
                        [](const auto& maybe) { return maybe ? T(*maybe) : T(); });
    } else if constexpr (shapes::Container<T>) {
        return gen::map(anyListOf(any<typename shapes::ElementOf<T>::Type>()),
                        [](const auto& values) { return T(values.begin(), values.end()); });
    } else {
        return gen::exec([] {
            T value{};
            shapes::forEachMember(value, []<class Part>(Part& part) { part = *any<Part>(); });
            return value;
        });
    }
}

namespace detail {

template <class Parameter>
constexpr bool canGenerateFor =
    passingOf<Parameter>() != Passing::Object&& canGenerate<Carried<Parameter>>();

template <class Parameter>
rc::Gen<Carried<Parameter>> anyFor() {
    using Value = Carried<Parameter>;
    constexpr Passing how = passingOf<Parameter>();
    if constexpr (how == Passing::InputStream) {
        return anyInput();
    } else if constexpr (how == Passing::OutputStream) {
        return rc::gen::just(std::string());
    } else if constexpr (how == Passing::Nodes) {
        if constexpr (shapes::Optional<typename Value::value_type>) {
            using Key = typename Value::value_type::value_type;
            return rc::gen::map(anyListOf(any<Key>()), searchTreeOf<Key>);
        } else {
            return any<Value>();
        }
    } else {
        return any<Value>();
    }
}

/// An integer after an array is its length. Without one, a pointer leads to one value. A C string
/// that is to be written has room for the others.
template <class... Parameters, class Values>
void fitPointers(Values& values) {
    using Types = std::tuple<Parameters..., std::nullptr_t>;
    constexpr bool hasSource = (std::is_same_v<Parameters, const char*> || ...);
    const auto fit = [&]<std::size_t Place>(std::integral_constant<std::size_t, Place> /*place*/) {
        using Parameter = std::tuple_element_t<Place, Types>;
        using Next = std::tuple_element_t<Place + 1, Types>;
        auto& value = std::get<Place>(values);
        if constexpr (passingOf<Parameter>() == Passing::Array && std::is_integral_v<Next>) {
            std::get<Place + 1>(values) = static_cast<Next>(value.size());
        } else if constexpr (passingOf<Parameter>() == Passing::Array) {
            value.resize(1);
        } else if constexpr (std::is_same_v<Parameter, char*> && hasSource) {
            value.resize(255);
        }
    };
    [&]<std::size_t... Places>(std::index_sequence<Places...>) {
        (fit(std::integral_constant<std::size_t, Places>()), ...);
    }
    (std::index_sequence_for<Parameters...>());
}

}  // namespace detail
}  // namespace assay::any_input
