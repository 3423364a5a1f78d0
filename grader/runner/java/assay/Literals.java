package assay;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random numbers, characters and texts for one sequence. They are alike in size and style, and often repeat, so that they meet. */
final class Literals {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
    private static final List<String> ALPHABETS = List.of("ab", "abc", "aAbB", LETTERS, "abe  ", LETTERS + "     ", "01", "0123456789",
            "azAZ09 .,!", LETTERS + LETTERS.toUpperCase() + "0123456789      .,;:!?'-_()[]{}@`/");
    private static final List<String> WORDS = List.of("a", "the", "cat", "Cat", "dog", "apple", "level", "Hello", "tea", "eat", "I", "zoo");
    private static final int LONGEST = 40;

    private final Random random;
    /** From 0, for the smallest values, to 3. */
    final int scale;
    private final boolean mayBeNegative;
    private final int style;
    /** In how many calls out of four the first argument is a key used before. Few let an object grow; many ask about what it holds. */
    private final int quartersOfKeys;
    private final Map<Term.Kind, List<Term>> used = new EnumMap<>(Term.Kind.class);
    private final Map<Term.Kind, List<Term>> keys = new EnumMap<>(Term.Kind.class);
    private int drawn;
    private Map<Term.Kind, Term> focus;
    private List<Double> numbers = List.of();
    private List<String> texts = List.of();

    Literals(Random random, int scale) {
        this.random = random;
        this.scale = scale;
        quartersOfKeys = random.nextInt(4);
        mayBeNegative = random.nextBoolean();
        style = random.nextInt(2 * ALPHABETS.size());
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void favour(SourceClues.Constants constants) {
        numbers = new ArrayList<>(constants.numbers);
        texts = new ArrayList<>(constants.texts);
        texts.removeIf(text -> text.length() > 2 * LONGEST);
    }

    private void remember(Term term) {
        used.computeIfAbsent(term.kind, kind -> new ArrayList<>()).add(term);
    }

    /** For what an object has taken in, and may be asked about. */
    void rememberKey(Term term) {
        keys.computeIfAbsent(term.kind, kind -> new ArrayList<>()).add(term);
    }

    int length() {
        return random.nextInt(new int[] {3, 5, 8, 14}[scale]) + (random.nextInt(4) == 0 ? 0 : 1);
    }

    Term next(Term.Kind kind) {
        boolean isFirst = drawn++ == 0;
        if (isFirst && focus != null && focus.containsKey(kind)) return focus.get(kind);
        boolean isOld = used.containsKey(kind) && random.nextInt(4) == 0;
        Term term = isOld ? oneOf(used.get(kind)) : new Term(kind, valueOf(kind));
        if (!isOld) remember(term);
        if (isFirst && keys.containsKey(kind) && random.nextInt(4) < quartersOfKeys) term = oneOf(keys.get(kind));
        if (isFirst && focus != null) focus.put(kind, term);
        return term;
    }

    /** While it is on, calls share their first value, so that a question is about what a change was about. */
    void setFocus(boolean isOn) {
        focus = isOn ? new EnumMap<>(Term.Kind.class) : null;
    }

    void beginCall() {
        drawn = 0;
    }

    private Object valueOf(Term.Kind kind) {
        switch (kind) {
            case BYTE: return (byte) whole();
            case SHORT: return (short) whole();
            case BOOLEAN: return random.nextBoolean();
            case CHAR: return oneOf(alphabet());
            case DATE: return LocalDate.of(2024, 2, 28).plusDays(whole());
            default: return kind.isWhole() ? (Object) whole() : kind.isNumber() ? (Object) decimal() : text();
        }
    }

    private long whole() {
        if (!numbers.isEmpty() && random.nextInt(scale == 0 ? 8 : 3) == 0) {
            long constant = Math.round(oneOf(numbers));
            return (scale > 1 && Math.abs(constant) <= 1000 && random.nextInt(4) == 0 ? constant * (2 + random.nextInt(5)) : constant) + random.nextInt(3) - 1;
        }
        int size = random.nextInt(new int[] {4, 10, 40, 1200}[random.nextInt(3) == 0 ? random.nextInt(scale + 1) : scale]);
        return mayBeNegative && random.nextInt(4) == 0 ? -size : size;
    }

    /** Quarters are exact, so that two right ways to add them agree. */
    private double decimal() {
        if (!numbers.isEmpty() && random.nextInt(6) == 0) return oneOf(numbers);
        return whole() + (random.nextBoolean() ? 0 : random.nextInt(4) / 4.0);
    }

    /** The texts of the code, and those of its numbers that may be characters. */
    private List<String> tokens() {
        List<String> tokens = new ArrayList<>(texts);
        for (double number : numbers) {
            if (number >= ' ' && number <= '~') tokens.add(String.valueOf((char) number));
        }
        return tokens;
    }

    private List<Character> alphabet() {
        String own = style < ALPHABETS.size() ? "" : String.join("", tokens());
        List<Character> all = new ArrayList<>();
        for (char character : (own.isEmpty() ? ALPHABETS.get(style % ALPHABETS.size()) : own).toCharArray()) {
            all.add(Character.isSurrogate(character) ? '?' : character);
        }
        return all;
    }

    private String text() {
        List<String> tokens = tokens();
        int way = style < ALPHABETS.size() ? -1 : style % 5;
        if (!texts.isEmpty() && random.nextInt(6) == 0) return oneOf(texts);
        List<String> parts = new ArrayList<>();
        List<Character> alphabet = alphabet();
        for (int left = length(); left > 0; left--) {
            if (way == 0 || way == 1) parts.add(oneOf(WORDS));
            else if (way == 2) parts.add(tokens.isEmpty() || random.nextBoolean() ? String.valueOf(random.nextInt(13)) : oneOf(tokens));
            else parts.add(way == 3 && !tokens.isEmpty() ? oneOf(tokens) : oneOf(alphabet).toString());
        }
        if (way == 0) return oneOf(WORDS);
        String text = String.join(way == 1 || (way == 2 && random.nextBoolean()) ? " " : "", parts);
        return way < 0 && random.nextInt(8) == 0 ? text + new StringBuilder(text).reverse().substring(Math.min(text.length(), random.nextInt(2))) : text;
    }

    /** One that differs a little, to go further down a path that this one found. */
    Term near(Term term) {
        if (term.kind.isText() && term.text.length() < LONGEST) {
            int from = random.nextInt(term.text.length() + 1);
            int to = Math.min(term.text.length(), from + random.nextInt(2));
            String put = random.nextInt(4) == 0 ? "" : random.nextInt(4) == 0 ? term.text : random.nextInt(4) == 0 ? text() : oneOf(alphabet()).toString();
            return new Term(term.kind, term.text.substring(0, from) + put + term.text.substring(to));
        }
        if (term.kind == Term.Kind.INT && random.nextBoolean()) return new Term(term.kind, Integer.parseInt(term.text) + oneOf(List.of(-1, 1)));
        if (Domain.covers(term.kind)) return next(term.kind);
        if (term.parts.isEmpty()) return term;
        int at = random.nextInt(term.parts.size());
        if (!term.kind.isContainer() || term.kind.stride() > 1 || term.parts.size() > LONGEST || random.nextBoolean()) return term.with(at, near(term.parts.get(at)));
        List<Term> parts = new ArrayList<>(term.parts);
        if (random.nextBoolean()) parts.add(random.nextInt(parts.size() + 1), near(parts.get(at)));
        else parts.remove(at);
        return new Term(term.kind, term.text, parts);
    }
}
